"""A finished attempt, with as much of it as the viewer may see."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, select

from esop.kit.assignments import Issued, Sitting, Student, last_closing, load_member, terms_of
from esop.kit.course import Database, NotFound, Person, Role
from esop.plugins.quiz.outcome import shares_of
from esop.plugins.quiz.questions.model import Answer, Question
from esop.plugins.quiz.setting.access import find_quiz
from esop.plugins.quiz.setting.tables import Quiz, Review
from esop.plugins.quiz.taking.clock import is_over
from esop.plugins.quiz.taking.finishing import finish_overdue, open_attempts
from esop.plugins.quiz.taking.keys import as_graded, versions_for
from esop.plugins.quiz.taking.scores import dropped_from, load_finished, slots_of
from esop.plugins.quiz.taking.tables import Attempt, Slot


@dataclass(frozen=True)
class Reviewed:
    slot: Slot
    question: Question
    answer: Answer
    dropped: bool = False


@dataclass(frozen=True)
class Script:
    issued: Issued
    review: Review
    attempt: Attempt
    author: Student | None
    share: float | None  # None while it is open, or waits for the teacher
    kept: float  # the part of that which lateness leaves
    answers: list[Reviewed]  # none if the viewer may not see them yet


def read_script(db: Database, attempt_id: int, viewer: Person, now: datetime) -> Script:
    """For its author, and for staff, who also see one that is still open."""
    with db.reading() as session:
        attempt, _, _ = find_attempt(session, attempt_id, viewer, now)
    finish_overdue(db, attempt.assignment_id, now, attempt.account_id)
    with db.reading() as session:
        attempt, quiz, issued = find_attempt(session, attempt_id, viewer, now)
        answers = []
        if issued.course.staff or _may_review(session, quiz, attempt, now):
            slots, dropped = slots_of(session, attempt_id), dropped_from(session, quiz.id)
            known = versions_for(session, slots)
            answers = [Reviewed(s, *as_graded(s, known), s.question_id in dropped) for s in slots]
        author = load_member(session, issued.course.id, attempt.account_id)
        return Script(issued, quiz.review, attempt, author, *_worth(session, attempt), answers)


def find_attempt(
    session: Session, attempt_id: int, viewer: Person, now: datetime
) -> tuple[Attempt, Quiz, Issued]:
    attempt = session.get(Attempt, attempt_id)
    if attempt is None:
        raise NotFound
    role = Role.STUDENT if attempt.account_id == viewer.id else Role.ASSISTANT
    return attempt, *find_quiz(session, attempt.assignment_id, viewer, now, role)


def attempt_of_sitting(db: Database, sitting_id: int, viewer: Person, now: datetime) -> int:
    with db.reading() as session:
        attempt_id = session.exec(select(Attempt.id).filter_by(sitting_id=sitting_id)).first()
        return find_attempt(session, attempt_id or 0, viewer, now)[0].id


def _may_review(session: Session, quiz: Quiz, attempt: Attempt, now: datetime) -> bool:
    if quiz.review is Review.NEVER or open_attempts(session, quiz.id, attempt.account_id):
        return False
    return quiz.review is Review.AT_ONCE or is_over(last_closing(session, quiz.id), now)


def _worth(session: Session, attempt: Attempt) -> tuple[float | None, float]:
    quiz_id = attempt.assignment_id
    if attempt.sitting_id:
        sitting = session.get_one(Sitting, attempt.sitting_id)
        terms = terms_of(session, quiz_id, attempt.account_id)
        return sitting.share, terms.share_kept(
            terms.days_late(sitting.received_at, sitting.deadline)
        )
    if attempt.finished_at:
        return shares_of(session, quiz_id, load_finished(session, quiz_id, [attempt.id]))[0], 1
    return None, 1
