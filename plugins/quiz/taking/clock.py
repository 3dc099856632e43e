"""When an attempt ends. Only the server's clock counts."""

from datetime import datetime, timedelta

from sqlmodel import Session

from esop.kit.assignments import terms_of
from esop.plugins.quiz.setting.tables import ExtraTime, Quiz
from esop.plugins.quiz.taking.tables import Attempt

TRAVEL = timedelta(seconds=3)  # an answer given in the last moment has this long to arrive


def minutes_for(session: Session, quiz: Quiz, account_id: int) -> int | None:
    if quiz.minutes is None:
        return None
    extra = session.get(ExtraTime, (quiz.id, account_id))
    return quiz.minutes + (extra.minutes if extra else 0)


def end_of(session: Session, attempt: Attempt) -> datetime | None:
    """When its time is up or the quiz closes to its author, by the rules as they are now."""
    quiz = session.get_one(Quiz, attempt.assignment_id)
    ends = []
    if attempt.minutes and (minutes := minutes_for(session, quiz, attempt.account_id)):
        ends.append(attempt.started_at + timedelta(minutes=max(minutes, attempt.minutes)))
    if not attempt.preview and (
        closing := terms_of(session, quiz.id, attempt.account_id).closes_at
    ):
        ends.append(closing)
    return min(ends, default=None)


def is_over(end: datetime | None, now: datetime) -> bool:
    return end is not None and now > end + TRAVEL


def stamp_of(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
