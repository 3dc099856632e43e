"""Problems issued to a course, and how far a student has got with each."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, case
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, func, or_, select

from esop.contracts import Verdict
from esop.course.accounts import Person
from esop.course.courses import Place, is_staff
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.problems import version_in_force
from esop.course.tables import (
    Assignment,
    Course,
    Membership,
    PassportVersion,
    Problem,
    Role,
    Submission,
)


@dataclass(frozen=True)
class Issued:
    """An assignment that the viewer may see."""

    id: int
    course: Place
    problem: str  # its code
    version_id: int
    title: str
    points: float
    deadline: datetime | None
    closed: bool


@dataclass(frozen=True)
class Standing:
    attempts: int = 0  # a judge error is not one
    best_score: float | None = None
    solved: bool = False


@dataclass(frozen=True)
class Overview:
    course: Place
    assignments: tuple[tuple[Issued, Standing], ...]
    judge_errors: int  # submissions left without a verdict; counted for staff only


def issue(
    session: Session,
    course_id: int,
    problem_id: int,
    opens_at: datetime,
    deadline: datetime | None = None,
) -> int:
    assignment = Assignment(
        course_id=course_id, problem_id=problem_id, opens_at=opens_at, deadline=deadline
    )
    session.add(assignment)
    session.flush()
    return assignment.id


def find_assignment(session: Session, assignment_id: int, viewer: Person, now: datetime) -> Issued:
    """Raise `NotFound` for one that is another course's, or not released yet."""
    found = _visible(session, viewer, now, col(Assignment.id) == assignment_id)
    if not found:
        raise NotFound
    return found[0]


def list_assignments(db: Database, viewer: Person, now: datetime) -> list[Issued]:
    with db.reading() as session:
        return _visible(session, viewer, now)


def list_courses(db: Database, viewer: Person, now: datetime) -> list[Overview]:
    """The viewer's courses, each with its assignments and the viewer's standing in them."""
    joined = (
        select(Course, Membership)
        .join(Membership)
        .where(Membership.account_id == viewer.id)
        .order_by(col(Course.id))
    )
    unjudged = (
        select(Assignment.course_id, func.count())
        .join(Submission)
        .where(Submission.verdict == Verdict.JE)
        .group_by(col(Assignment.course_id))
    )
    with db.reading() as session:
        places = [Place(c.id, c.title, is_staff(m.role)) for c, m in session.exec(joined)]
        assignments = _visible(session, viewer, now)
        standings = _standings(session, viewer)
        errors = dict(session.exec(unjudged).all())
    return [
        Overview(
            place,
            tuple((a, standings.get(a.id, Standing())) for a in assignments if a.course == place),
            errors.get(place.id, 0) if place.staff else 0,
        )
        for place in places
    ]


def _visible(
    session: Session, viewer: Person, now: datetime, *conditions: ColumnElement[bool]
) -> list[Issued]:
    query = (
        select_columns(
            Assignment,
            col(Course.title),
            col(Membership.role),
            col(Problem.code),
            col(PassportVersion.id),
            col(PassportVersion.title),
            col(PassportVersion.points),
        )
        .select_from(Assignment)
        .join(Course)
        .join(Membership)
        .join(Problem, col(Problem.id) == Assignment.problem_id)
        .join(PassportVersion, col(PassportVersion.id) == version_in_force())
        .where(col(Membership.account_id) == viewer.id, *conditions)
        .where(or_(Membership.role != Role.STUDENT, Assignment.opens_at <= now))
        .order_by(col(Assignment.id))
    )
    return [
        Issued(
            id=row.id,
            course=Place(row.course_id, course, is_staff(role)),
            problem=code,
            version_id=version_id,
            title=title,
            points=points,
            deadline=row.deadline,
            closed=row.deadline is not None and now > row.deadline,
        )
        for row, course, role, code, version_id, title, points in session.execute(query)
    ]


def _standings(session: Session, viewer: Person) -> dict[int, Standing]:
    accepted = func.max(case((col(Submission.verdict) == Verdict.AC, 1), else_=0))
    query = (
        select(Submission.assignment_id, func.count(), func.max(Submission.score), accepted)
        .where(Submission.account_id == viewer.id)
        .where(col(Submission.verdict).is_distinct_from(Verdict.JE))
        .group_by(col(Submission.assignment_id))
    )
    return {
        assignment_id: Standing(attempts, best_score, bool(solved))
        for assignment_id, attempts, best_score, solved in session.exec(query)
    }
