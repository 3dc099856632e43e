"""Solve time: the active time from the first opening of the statement, on the server's clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from esop.kit.course import Database, Person, Role, place_to_change
from esop.kit.marking import Issued, find_assignment
from esop.plugins.marks.tables import Stretch

LONGEST_GAP = timedelta(minutes=30)  # a longer one counts as this; ours
FAST_MINUTES = 15  # the paper's
_COMPLEX = 10  # past the paper's band of simple programs
_TOO_SOON = timedelta(seconds=20)  # for another sign to be worth a write

Span = tuple[datetime, datetime]


def is_timed_here(db: Database, assignment_id: int, viewer: Person, now: datetime) -> bool:
    with db.reading() as session:
        return _is_timed(find_assignment(session, assignment_id, viewer, now), viewer)


def record_sign(db: Database, assignment_id: int, viewer: Person, now: datetime) -> None:
    """The student has opened the statement, or is working on its page."""
    with db.reading() as session:
        found = find_assignment(session, assignment_id, viewer, now)
        place_to_change(session, found.course.id, viewer, Role.STUDENT)
        last = _last_stretch(session, assignment_id, viewer)
    if not _is_timed(found, viewer) or (last and now < last.ended_at + _TOO_SOON):
        return
    with db.writing() as session:
        last = _last_stretch(session, assignment_id, viewer)
        if last and now <= last.ended_at + LONGEST_GAP:
            last.ended_at = max(now, last.ended_at)
        else:
            key = {"assignment_id": assignment_id, "account_id": viewer.id}
            session.add(Stretch(**key, began_at=now, ended_at=now))


def _is_timed(found: Issued, viewer: Person) -> bool:
    return not (found.closed or found.course.staff or viewer.as_student)


def _last_stretch(session: Session, assignment_id: int, viewer: Person) -> Stretch | None:
    query = select(Stretch).filter_by(assignment_id=assignment_id, account_id=viewer.id)
    return session.exec(query.order_by(col(Stretch.id).desc()).limit(1)).first()


def active_minutes(
    stretches: Iterable[Span], submissions: Iterable[datetime], until: datetime
) -> float | None:
    """None unless the statement was opened before the first submission."""
    opened = [(began, min(ended, until)) for began, ended in stretches if began < until]
    sent = [(at, at) for at in (*submissions, until) if at <= until]
    if not opened or min(sent)[0] <= min(opened)[0]:
        return None
    total, reached = timedelta(), min(opened)[0]
    for began, ended in sorted(opened + sent):
        total += min(max(began - reached, timedelta()), LONGEST_GAP)
        total += max(ended - max(began, reached), timedelta())
        reached = max(reached, ended)
    return total / timedelta(minutes=1)


def is_too_fast(minutes: float | None, usual: float | None, complexity: float | None) -> bool:
    """A complex program within the paper's time, unless the class finds the problem easy."""
    if minutes is None or minutes > FAST_MINUTES or (complexity or 0) <= _COMPLEX:
        return False
    return usual is None or usual >= 2 * minutes
