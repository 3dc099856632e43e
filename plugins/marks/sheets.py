"""The staff's lists: a course's assignments, and one assignment's students."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from esop.kit.course import (
    Account,
    Assignment,
    Database,
    Membership,
    Person,
    Place,
    Result,
    Role,
    place_in,
)
from esop.kit.marking import AssignmentKind, group_names
from esop.plugins.marks.cells import (
    ACCEPTABLE,
    FRESH,
    SHELVES,
    Shelf,
    count_shelves,
    is_confident,
    program_assignment,
    select_cells,
)
from esop.plugins.marks.chores import MEASURE, SUGGEST, is_pending
from esop.plugins.marks.settings import load_settings
from esop.plugins.marks.tables import Suggestion, Tally, Training

PAGE_SIZE = 50


@dataclass(frozen=True)
class Stage:
    """Who suggests marks in a course."""

    given: int = 0  # the teachers' own marks that can be learnt from
    learnt: bool = False


@dataclass(frozen=True)
class Overview:
    course: Place
    stage: Stage
    assignments: list[tuple[int, str, Mapping[str, int]]]  # an id, a title, counts by `Shelf`


@dataclass(frozen=True)
class Row:
    name: str
    submission_id: int  # the attempt that counts
    score: float
    mark: float | None
    accepted: bool  # the mark was a suggestion
    changed: bool  # the work has, since the mark
    suggestion: Suggestion | None  # None while it is being worked out
    acceptable: bool
    confident: bool


@dataclass(frozen=True)
class Choice:
    shelf: Shelf = Shelf.ALL
    group_id: int | None = None
    page: int = 1


@dataclass(frozen=True)
class Sheet:
    course: Place
    stage: Stage
    assignment_id: int
    title: str
    points: float
    timed: bool | None  # None if the whole course leaves solve time out
    updating: bool
    groups: dict[int, str]
    counts: dict[str, int]  # by `Shelf`
    rows: list[Row]
    picks: list[Row]
    confident: dict[int, float]  # marks by submission, of every page


def open_overview(db: Database, course_id: int, viewer: Person) -> Overview:
    query = (
        select(Assignment.id, Assignment.title, Tally.counts)
        .outerjoin(Tally)
        .where(Assignment.course_id == course_id, Assignment.kind == AssignmentKind.PROGRAM)
        .order_by(col(Assignment.id))
    )
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        listed = [(number, title, counts or {}) for number, title, counts in session.exec(query)]
        return Overview(course, _stage(session, course_id), listed)


def open_sheet(
    db: Database, assignment_id: int, viewer: Person, choice: Choice, now: datetime
) -> Sheet:
    with db.reading() as session:
        assignment = program_assignment(session, assignment_id)
        course = place_in(session, assignment.course_id, viewer, Role.ASSISTANT)
        settings, groups = load_settings(session, course.id), group_names(session, course.id)
        among = [col(Membership.group_id) == choice.group_id] if choice.group_id in groups else []
        sure = select_cells(assignment, Suggestion.submission_id, Suggestion.mark)
        return Sheet(
            *(course, _stage(session, course.id), assignment.id, assignment.title),
            points=assignment.points,
            timed=settings.times(assignment_id) if settings.timed else None,
            updating=any(is_pending(each, session, assignment_id) for each in (MEASURE, SUGGEST)),
            groups=groups,
            counts=count_shelves(session, assignment, *among),
            rows=find_rows(
                session, assignment, now, SHELVES[choice.shelf], *among, page=choice.page
            ),
            picks=find_picks(session, assignment, now),
            confident=dict(session.execute(sure.where(is_confident(now), *among)).all()),
        )


def find_picks(session: Session, assignment: Assignment, now: datetime) -> list[Row]:
    """The most useful first."""
    picked = col(Suggestion.pick).is_not(None)
    rows = find_rows(session, assignment, now, picked, FRESH, SHELVES[Shelf.UNMARKED])
    return sorted(rows, key=lambda row: (row.suggestion and row.suggestion.pick) or 0)


def find_rows(
    session: Session,
    assignment: Assignment,
    now: datetime,
    *conditions: ColumnElement[bool],
    page: int = 1,
) -> list[Row]:
    """In order of name. The caller has checked that staff are asking."""
    flags = (SHELVES[Shelf.ACCEPTED], SHELVES[Shelf.CHANGED], FRESH, ACCEPTABLE, is_confident(now))
    cell = (Account.name, Result.submission_id, Result.score, Result.mark)
    query = (
        select_cells(assignment, *cell, Suggestion, *flags)
        .join(Account, col(Account.id) == Result.account_id)
        .where(*conditions)
        .order_by(col(Account.name), col(Account.id))
        .offset((page - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE)
    )
    rows = []
    for name, submission_id, score, mark, suggestion, *found in session.execute(query):
        accepted, changed, fresh, acceptable, confident = map(bool, found)
        state = (accepted, changed, suggestion if fresh else None, acceptable, confident)
        rows.append(Row(name, submission_id, score, mark, *state))
    return rows


def _stage(session: Session, course_id: int) -> Stage:
    query = select(Training.given, Training.learnt).filter_by(course_id=course_id)
    return Stage(*session.exec(query).first() or ())
