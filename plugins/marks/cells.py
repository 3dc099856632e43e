"""The gradebook's cells beside their suggestions, and the conditions that sort them."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select
from sqlalchemy import select as select_columns
from sqlmodel import Session, and_, col, func, or_

from esop.kit.course import Assignment, Membership, NotFound, Result
from esop.kit.marking import AssignmentKind, studies_in
from esop.plugins.marks.tables import Acceptance, Suggestion


class Doubt(StrEnum):
    """Why a suggestion needs a look. The first that applies is kept."""

    FAST = "fast"
    UNJUDGED = "unjudged"  # another attempt met a judge error
    UNMEASURED = "unmeasured"
    UNTRIED = "untried"  # there are too few marks to measure the rubric by
    UNLIKE = "unlike"  # the marked programs
    WIDE = "wide"


class Shelf(StrEnum):
    ALL = "all"
    UNMARKED = "unmarked"
    CHANGED = "changed"
    FAST = "fast"
    OWN = "own"
    ACCEPTED = "accepted"


def _beside(table: type[Suggestion | Acceptance]) -> ColumnElement[bool]:
    return and_(table.assignment_id == Result.assignment_id, table.account_id == Result.account_id)


def _same_work(table: type[Suggestion | Acceptance]) -> ColumnElement[bool]:
    return and_(table.submission_id == Result.submission_id, table.score == Result.score)


_MARKED = col(Result.mark).is_not(None)
_ACCEPTED = col(Acceptance.mark).is_not(None)
_OUTDATED = and_(_ACCEPTED, ~_same_work(Acceptance))
FRESH = and_(_same_work(Suggestion), Suggestion.points == Assignment.points, ~col(Result.waiting))
ACCEPTABLE = and_(FRESH, or_(~_MARKED, _OUTDATED, and_(_ACCEPTED, Suggestion.mark != Result.mark)))
SHELVES = {
    Shelf.ALL: col(Result.submission_id).is_not(None),
    Shelf.UNMARKED: ~_MARKED,
    Shelf.CHANGED: or_(_OUTDATED, and_(_MARKED, ~_ACCEPTED, col(Suggestion.resent))),
    Shelf.FAST: col(Suggestion.doubt) == Doubt.FAST,
    Shelf.OWN: and_(_MARKED, ~_ACCEPTED),
    Shelf.ACCEPTED: _ACCEPTED,
}


def is_confident(now: datetime) -> ColumnElement[bool]:
    """A mark stays through later attempts, so none goes in bulk to one who can still improve."""
    final = or_(col(Suggestion.open_until).is_(None), col(Suggestion.open_until) < now)
    return and_(FRESH, or_(~_MARKED, _OUTDATED), Suggestion.doubt == "", final)


def select_cells(assignment: Assignment, *columns: Any) -> Select[Any]:
    """Those of today's students who have a judged attempt."""
    held = and_(Acceptance.mark == Result.mark, Acceptance.reason == Result.reason)
    return (
        select_columns(*columns)
        .select_from(Result)
        .join(Assignment, col(Assignment.id) == Result.assignment_id)
        .join(Membership, col(Membership.account_id) == Result.account_id)
        .outerjoin(Suggestion, _beside(Suggestion))
        .outerjoin(Acceptance, and_(_beside(Acceptance), held))
        .where(col(Result.assignment_id) == assignment.id, SHELVES[Shelf.ALL])
        .where(studies_in(assignment.course_id))
    )


def count_shelves(
    session: Session, assignment: Assignment, *conditions: ColumnElement[bool]
) -> dict[str, int]:
    counts = (func.count().filter(on).label(shelf.value) for shelf, on in SHELVES.items())
    return session.execute(select_cells(assignment, *counts).where(*conditions)).one()._asdict()


def program_assignment(session: Session, assignment_id: int) -> Assignment:
    assignment = session.get(Assignment, assignment_id)
    if assignment is None or assignment.kind is not AssignmentKind.PROGRAM:
        raise NotFound
    return assignment
