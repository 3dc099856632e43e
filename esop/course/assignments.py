"""Problems issued to a course, as one member sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlalchemy import select as select_columns
from sqlmodel import Session, and_, col, func, or_, select

from esop.contracts import Verdict
from esop.course.accounts import Person
from esop.course.courses import Place, places_of
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.problems import newest_version
from esop.course.tables import (
    Assignment,
    Extension,
    PassportVersion,
    PoolEntry,
    Problem,
    Result,
    Submission,
    Variant,
)
from esop.course.terms import Terms, terms_for


@dataclass(frozen=True)
class Issued:
    """An assignment that the viewer may see."""

    id: int
    course: Place
    problem_id: int  # the viewer's variant, if there are several
    problem: str  # its code
    version_id: int
    title: str
    points: float
    terms: Terms
    languages: tuple[str, ...]  # none means any
    closed: bool

    @property
    def deadline(self) -> datetime | None:
        return self.terms.deadline


@dataclass(frozen=True)
class Progress:
    attempts: int = 0  # a judge error is not one
    best_score: float | None = None
    solved: bool = False


@dataclass(frozen=True)
class Overview:
    course: Place
    assignments: tuple[tuple[Issued, Progress], ...]
    judge_errors: int  # submissions left without a verdict; counted for staff only


def issue(
    session: Session,
    course_id: int,
    problem_id: int,
    opens_at: datetime,
    deadline: datetime | None = None,
) -> int:
    version = session.exec(select(PassportVersion).filter_by(id=newest_version(problem_id))).one()
    assignment = Assignment(
        course_id=course_id,
        title=version.title,
        points=version.points,
        opens_at=opens_at,
        deadline=deadline,
    )
    session.add(assignment)
    session.flush()
    session.add(PoolEntry(assignment_id=assignment.id, problem_id=problem_id))
    return assignment.id


def find_assignment(session: Session, assignment_id: int, viewer: Person, now: datetime) -> Issued:
    """Raise `NotFound` for one that is another course's, or not released yet."""
    places = places_of(session, viewer)
    found = _visible(session, places, viewer, now, col(Assignment.id) == assignment_id)
    if not found:
        raise NotFound
    return found[0]


def list_assignments(db: Database, viewer: Person, now: datetime) -> list[Issued]:
    with db.reading() as session:
        return _visible(session, places_of(session, viewer), viewer, now)


def list_courses(db: Database, viewer: Person, now: datetime) -> list[Overview]:
    """The viewer's courses, each with its assignments and the viewer's standing in them."""
    unjudged = (
        select(Assignment.course_id, func.count())
        .join(Submission)
        .where(Submission.verdict == Verdict.JE)
        .group_by(col(Assignment.course_id))
    )
    with db.reading() as session:
        places = places_of(session, viewer)
        assignments = _visible(session, places, viewer, now)
        progress = {
            result.assignment_id: Progress(result.attempts, result.points, bool(result.solved_in))
            for result in session.exec(select(Result).filter_by(account_id=viewer.id))
        }
        errors = dict(session.exec(unjudged).all())
    return [
        Overview(
            place,
            tuple((a, progress.get(a.id, Progress())) for a in assignments if a.course == place),
            errors.get(place.id, 0) if place.staff else 0,
        )
        for place in places
    ]


def _visible(
    session: Session,
    places: Sequence[Place],
    viewer: Person,
    now: datetime,
    *conditions: ColumnElement[bool],
) -> list[Issued]:
    by_id = {place.id: place for place in places}
    first_in_pool = (
        select(func.min(PoolEntry.problem_id))
        .where(PoolEntry.assignment_id == Assignment.id)
        .scalar_subquery()
    )
    query = (
        select_columns(Assignment, col(Problem.id), col(Problem.code), newest_version(Problem.id))
        .select_from(Assignment)
        .outerjoin(
            Variant, and_(Variant.assignment_id == Assignment.id, Variant.account_id == viewer.id)
        )
        .join(Problem, col(Problem.id) == func.coalesce(Variant.problem_id, first_in_pool))
        .where(col(Assignment.course_id).in_(by_id), *conditions)
        .order_by(col(Assignment.id))
    )
    groups = [place.group_id for place in places if place.group_id]
    theirs = or_(Extension.account_id == viewer.id, col(Extension.group_id).in_(groups))
    extensions = session.exec(select(Extension).where(theirs)).all()

    visible = []
    for row, problem_id, code, version_id in session.execute(query):
        place = by_id[row.course_id]
        terms = terms_for(row, extensions, viewer.id, place.group_id)
        if place.staff or terms.opens_at <= now:
            closed = place.archived or terms.is_closed(now)
            visible.append(
                Issued(
                    *(row.id, place, problem_id, code, version_id, row.title, row.points),
                    *(terms, tuple(row.languages), closed),
                )
            )
    return visible
