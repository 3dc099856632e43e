"""Handing an attempt in: by its author, or by the server when its time is up."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, select

from esop.kit.assignments import Sitting, terms_of
from esop.kit.course import Chore, Database, Errand
from esop.plugins.quiz.questions.scoring import score
from esop.plugins.quiz.taking.clock import TRAVEL, end_of, is_over
from esop.plugins.quiz.taking.keys import as_graded, versions_for
from esop.plugins.quiz.taking.scores import rescore, slots_of
from esop.plugins.quiz.taking.tables import Attempt

LOOK_AGAIN = timedelta(minutes=10)  # a deadline may be set or moved while an attempt is open


def finish(session: Session, attempt: Attempt, now: datetime) -> None:
    """Its author hands it in now, unless its time was up before."""
    end = end_of(session, attempt)
    attempt.timed_out = end is not None and now >= end
    attempt.finished_at = min(now, end + TRAVEL) if end else now
    if not attempt.preview:
        sitting = Sitting(
            assignment_id=attempt.assignment_id,
            account_id=attempt.account_id,
            received_at=attempt.answered_at,
            deadline=terms_of(session, attempt.assignment_id, attempt.account_id).deadline,
        )
        session.add(sitting)
        session.flush()
        attempt.sitting_id = sitting.id
    grade(session, attempt)


def grade(session: Session, attempt: Attempt) -> None:
    """A finished attempt, by its answers as they stand."""
    slots = slots_of(session, attempt.id)
    known = versions_for(session, slots)
    for slot in slots:
        slot.share = score(*as_graded(slot, known))
    if attempt.sitting_id:
        session.get_one(Sitting, attempt.sitting_id).received_at = attempt.answered_at
        rescore(session, attempt.assignment_id, [attempt.id])


def open_attempts(
    session: Session, quiz_id: int, account_id: int | None = None
) -> Sequence[Attempt]:
    query = select(Attempt).filter_by(assignment_id=quiz_id, finished_at=None)
    return session.exec(query.filter_by(account_id=account_id) if account_id else query).all()


def finish_overdue(
    db: Database, quiz_id: int, now: datetime, account_id: int | None = None
) -> datetime | None:
    """Return when to look again, if any attempt is still open."""
    with db.reading() as session:
        ends = {
            each.id: end_of(session, each) for each in open_attempts(session, quiz_id, account_id)
        }
    looks = []
    for attempt_id, end in ends.items():
        if is_over(end, now):
            with db.writing() as session:  # one each, so no save waits for them all
                attempt = session.get(Attempt, attempt_id)
                if attempt is None or attempt.finished_at:
                    continue
                if is_over(end := end_of(session, attempt), now):
                    finish(session, attempt, now)
                    continue
        looks.append(next_look(end, now))
    return min(looks, default=None)


def next_look(end: datetime | None, now: datetime) -> datetime:
    later = now + LOOK_AGAIN
    return min(later, end + TRAVEL + timedelta(seconds=1)) if end else later


def _run(errand: Errand) -> None:
    if due_at := finish_overdue(errand.db, errand.subject, errand.now):
        with errand.db.writing() as session:
            HAND_IN.ask(session, errand.course_id, errand.subject, due_at)


HAND_IN = Chore("quiz.hand_in", _run)
