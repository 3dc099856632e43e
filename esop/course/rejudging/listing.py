"""A course's rejudges: those that are called for, and those that were started."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import ColumnElement
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from esop.course.accounts import Person
from esop.course.courses import Place, place_in
from esop.course.database import Database
from esop.course.rejudging.outdated import outdated_batches
from esop.course.rejudging.reuse import Difference
from esop.course.tables import Account, Assignment, Role, Trial
from esop.course.tables.rejudges import Rejudge, Stage

PAGE_SIZE = 30


@dataclass(frozen=True)
class Outdated:
    assignment_id: int
    title: str
    submissions: int
    differences: tuple[Difference, ...]
    rejudge_id: int | None  # the open one


@dataclass(frozen=True)
class Entry:
    id: int
    assignment_id: int
    title: str
    started_by: str | None
    started_at: datetime
    stage: Stage
    never_lower: bool
    submissions: int
    runs: int
    running: bool


@dataclass(frozen=True)
class Rejudges:
    course: Place
    outdated: list[Outdated]
    entries: list[Entry]  # newest first
    older: int | None  # the `before` of the next page, if there is one


def list_rejudges(
    db: Database, course_id: int, teacher: Person, before: int | None = None
) -> Rejudges:
    ours = col(Assignment.course_id) == course_id
    still_open = select(Rejudge.assignment_id, Rejudge.id).join(Assignment)
    with db.reading() as session:
        course = place_in(session, course_id, teacher, Role.TEACHER)
        batches = outdated_batches(session, ours)
        open_ids = dict(session.exec(still_open.where(ours, Rejudge.stage == Stage.OPEN)).all())
        found = entries(session, ours if before is None else ours & (col(Rejudge.id) < before))
    outdated = []
    for assignment_id, group in groupby(batches, lambda batch: batch.assignment_id):
        its = list(group)
        changed = tuple(each for each in Difference if any(each in b.differences for b in its))
        size = sum(batch.size for batch in its)
        outdated.append(
            Outdated(assignment_id, its[0].title, size, changed, open_ids.get(assignment_id))
        )
    older = found[PAGE_SIZE - 1].id if len(found) > PAGE_SIZE else None
    return Rejudges(course, outdated, found[:PAGE_SIZE], older)


def entries(session: Session, condition: ColumnElement[bool]) -> list[Entry]:
    """A page of them and one more."""
    query = (
        select_columns(col(Rejudge.id), col(Assignment.id), col(Assignment.title))
        .add_columns(col(Account.name), col(Rejudge.started_at), col(Rejudge.stage))
        .add_columns(col(Rejudge.never_lower), col(Rejudge.submissions), col(Rejudge.runs))
        .add_columns(select(Trial.id).where(Trial.rejudge_id == Rejudge.id).exists())
        .join_from(Rejudge, Assignment)
        .outerjoin(Account, col(Account.id) == Rejudge.started_by)
        .where(condition)
        .order_by(col(Rejudge.id).desc())
        .limit(PAGE_SIZE + 1)
    )
    return [Entry(*row) for row in session.execute(query)]
