"""Columns for work that is marked elsewhere, such as a defence or an exam."""

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal

from sqlmodel import Session, func, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import Place, place_in, place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.gradebook.book import column_of
from esop.course.gradebook.totals import Column, rounded
from esop.course.gradebook.typed import plain, read_title
from esop.course.gradebook.weights import checked_weight
from esop.course.tables import Assignment, AssignmentKind, Result, Role
from esop.course.zones import to_instant

TITLE_CHARACTERS = 200
MAX_POINTS = 10_000
MAX_COLUMNS = 200
YEARS = range(2000, 2101)


@dataclass(frozen=True)
class OutsideWork:
    title: str
    points: Decimal
    day: date  # once it is over, a student without a mark gets 0
    weight: Decimal = Decimal(1)


def find_column(
    session: Session, column_id: int, viewer: Person, role: Role, *, to_change: bool = False
) -> tuple[Place, Assignment]:
    row = session.get(Assignment, column_id)
    if row is None or row.kind is not AssignmentKind.OUTSIDE:
        raise NotFound
    return (place_to_change if to_change else place_in)(session, row.course_id, viewer, role), row


def read_column(
    db: Database, column_id: int, viewer: Person, role: Role = Role.ASSISTANT
) -> tuple[Place, Column]:
    with db.reading() as session:
        course, row = find_column(session, column_id, viewer, role)
        return course, column_of(row, course.zone)


def add_column(
    db: Database, course_id: int, viewer: Person, work: OutsideWork, now: datetime
) -> int:
    """Return the assignment's id. Students see it at once. The same one twice is added once."""
    query = select(Assignment).filter_by(course_id=course_id, kind=AssignmentKind.OUTSIDE)
    with db.writing() as session:
        course = place_to_change(session, course_id, viewer, Role.TEACHER)
        kind = AssignmentKind.OUTSIDE
        row = Assignment(course_id=course_id, kind=kind, title="", points=0, opens_at=now)
        _fill(row, work, course.zone)
        others = session.exec(query).all()
        facts = {"title", "points", "weight", "deadline"}
        for other in others:
            if other.model_dump(include=facts) == row.model_dump(include=facts):
                return other.id
        if len(others) >= MAX_COLUMNS:
            limit = {"limit": MAX_COLUMNS}
            raise InputError(Phrase("A course may have {limit} such columns at most.", limit))
        session.add(row)
        session.flush()
        return row.id


def change_column(db: Database, column_id: int, viewer: Person, work: OutsideWork) -> None:
    """Marks stay as they were typed, so the points may not fall below the highest."""
    query = select(func.max(Result.mark)).where(Result.assignment_id == column_id)
    with db.writing() as session:
        course, row = find_column(session, column_id, viewer, Role.TEACHER, to_change=True)
        highest = rounded(session.exec(query).one() or 0)
        if work.points < highest:
            raise InputError(
                Phrase(
                    "A student has {mark} here. Lower that mark before the column's points.",
                    {"mark": plain(highest)},
                )
            )
        _fill(row, work, course.zone)


def delete_column(db: Database, column_id: int, viewer: Person) -> int:
    """With its marks. Returns the course's id."""
    with db.writing() as session:
        course, row = find_column(session, column_id, viewer, Role.TEACHER, to_change=True)
        session.delete(row)
        return course.id


def _fill(row: Assignment, work: OutsideWork, zone: str) -> None:
    if not 0 < rounded(work.points) <= MAX_POINTS:
        most = {"most": MAX_POINTS}
        raise InputError(Phrase("The points must be above 0 and at most {most}.", most))
    if work.day.year not in YEARS:
        years = {"first": YEARS[0], "last": YEARS[-1]}
        raise InputError(Phrase("The year must be from {first} to {last}.", years))
    row.title = read_title(work.title, TITLE_CHARACTERS)
    row.points, row.weight = float(rounded(work.points)), checked_weight(work.weight)
    row.deadline = to_instant(datetime.combine(work.day, time(23, 59)), zone)
    row.opens_at = min(row.opens_at, to_instant(datetime.combine(work.day, time()), zone))
