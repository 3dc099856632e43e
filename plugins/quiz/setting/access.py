"""Who may see or change a quiz. Its id is its assignment's."""

from datetime import datetime

from sqlmodel import Session

from esop.kit.assignments import Issued, find_issued
from esop.kit.course import NotFound, Person, Role, place_to_change
from esop.plugins.quiz.setting.tables import Quiz


def find_quiz(
    session: Session, quiz_id: int, viewer: Person, now: datetime, role: Role = Role.STUDENT
) -> tuple[Quiz, Issued]:
    """Raise `NotFound` unless the viewer has the role and, if a student, it has opened to them."""
    issued = find_issued(session, quiz_id, viewer, now)
    quiz = session.get(Quiz, quiz_id)
    if quiz is None or not issued.course.allows(role):
        raise NotFound
    return quiz, issued


def quiz_to_change(
    session: Session, quiz_id: int, viewer: Person, now: datetime, role: Role = Role.TEACHER
) -> tuple[Quiz, Issued]:
    quiz, issued = find_quiz(session, quiz_id, viewer, now, role)
    place_to_change(session, issued.course.id, viewer, role)
    return quiz, issued
