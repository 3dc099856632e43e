"""Who changed which mark, when and why."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from esop.course.accounts import Person
from esop.course.courses import Place, place_in
from esop.course.database import Database
from esop.course.review.filters import PAGE_SIZE, Choices, Filter, choices_in, conditions_for
from esop.course.tables import Account, Assignment, MarkChange, Role


@dataclass(frozen=True)
class Entry:
    id: int
    assignment_id: int
    title: str
    account_id: int
    student: str
    changed_by: str | None  # None if the account has been erased
    changed_at: datetime
    before: float | None
    after: float | None
    cause: str  # a `Cause`
    reason: str


@dataclass(frozen=True)
class Log:
    course: Place
    choices: Choices
    entries: list[Entry]
    older: int | None  # the `before` of the next page, if there is one


def list_changes(
    db: Database, course_id: int, viewer: Person, wanted: Filter, before: int | None = None
) -> Log:
    """A page of the course's log, newest first."""
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        conditions = conditions_for(course_id, wanted, MarkChange)
        if before is not None:
            conditions.append(col(MarkChange.id) < before)
        entries, older = page_of_entries(session, course_id, *conditions)
        return Log(course, choices_in(session, course_id), entries, older)


def page_of_entries(
    session: Session, course_id: int, *conditions: ColumnElement[bool]
) -> tuple[list[Entry], int | None]:
    """The newest, and the id below which there are more. The caller has checked who is asking."""
    newest = (
        select(MarkChange.id)
        .where(MarkChange.course_id == course_id, *conditions)
        .order_by(col(MarkChange.id).desc())
        .limit(PAGE_SIZE + 1)
    )
    changer = aliased(Account)
    query = (
        select_columns(MarkChange, col(Assignment.title), col(Account.name), col(changer.name))
        .join(Assignment, col(Assignment.id) == MarkChange.assignment_id)
        .join(Account, col(Account.id) == MarkChange.account_id)
        .outerjoin(changer, col(changer.id) == MarkChange.changed_by)
        .where(col(MarkChange.id).in_(newest.correlate(None)))
        .order_by(col(MarkChange.id).desc())
    )
    entries = [
        Entry(
            *(row.id, row.assignment_id, title, row.account_id, student, changed_by),
            *(row.changed_at, row.before, row.after, row.cause, row.reason),
        )
        for row, title, student, changed_by in session.execute(query)
    ]
    return entries[:PAGE_SIZE], entries[PAGE_SIZE - 1].id if entries[PAGE_SIZE:] else None
