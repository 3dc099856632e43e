"""Minutes that named students get on top of a quiz's time limit."""

from collections.abc import Mapping
from datetime import datetime

from sqlmodel import delete

from esop.kit.assignments import load_member
from esop.kit.course import Database, NotFound, Person
from esop.plugins.quiz.setting.access import quiz_to_change
from esop.plugins.quiz.setting.rules import read_minutes
from esop.plugins.quiz.setting.tables import ExtraTime


def set_extra_time(
    db: Database, quiz_id: int, viewer: Person, typed: Mapping[int, str], now: datetime
) -> None:
    """`typed` is by account; an empty one takes the time back. Open attempts gain it at once."""
    with db.writing() as session:
        _, issued = quiz_to_change(session, quiz_id, viewer, now)
        for account_id, text in typed.items():
            student = load_member(session, issued.course.id, account_id)
            if student is None:
                raise NotFound
            key = {"assignment_id": quiz_id, "account_id": account_id}
            session.exec(delete(ExtraTime).filter_by(**key))
            if minutes := read_minutes(text, student.name):
                session.add(ExtraTime(**key, minutes=minutes))
