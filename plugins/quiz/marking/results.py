"""Where each student stands in a quiz, for staff."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from esop.kit.assignments import Issued, Selection, Sitting, Student, group_names, load_students
from esop.kit.course import Database, Person, Result, Role
from esop.plugins.quiz.marking.essays import count_waiting
from esop.plugins.quiz.setting.access import find_quiz
from esop.plugins.quiz.setting.tables import ExtraTime
from esop.plugins.quiz.taking.tables import Attempt

PAGE_SIZE = 50


@dataclass(frozen=True)
class Line:
    student: Student
    result: Result | None
    attempts: list[tuple[Attempt, float | None]]  # oldest first, with their shares
    extra_minutes: int | None


@dataclass(frozen=True)
class Results:
    issued: Issued
    minutes: int | None
    groups: Mapping[int, str]
    lines: list[Line]
    more: bool  # there is a next page
    handed_in: int  # students
    answering: int
    mean: float | None  # of their points
    waiting: int  # answers that need a teacher


def read_results(
    db: Database,
    quiz_id: int,
    viewer: Person,
    now: datetime,
    selection: Selection,
    page: int,
    role: Role,
) -> Results:
    """`role` is the least that the viewer needs."""
    figures = select(
        func.count().filter(col(Result.attempts) > 0),
        func.avg(func.coalesce(Result.mark, Result.score)),
    ).where(Result.assignment_id == quiz_id)
    answering = select(func.count()).select_from(Attempt)
    answering = answering.filter_by(assignment_id=quiz_id, finished_at=None, preview=False)
    with db.reading() as session:
        quiz, issued = find_quiz(session, quiz_id, viewer, now, role)
        course_id, start = issued.course.id, (page - 1) * PAGE_SIZE
        students, more = load_students(session, course_id, selection, start, PAGE_SIZE)
        ids = [student.id for student in students]
        attempts = defaultdict(list)
        for attempt, share in session.exec(
            select(Attempt, Sitting.share)
            .outerjoin(Sitting)
            .where(Attempt.assignment_id == quiz_id, col(Attempt.account_id).in_(ids))
            .order_by(col(Attempt.id))
        ):
            attempts[attempt.account_id].append((attempt, share))
        theirs = select(Result).filter_by(assignment_id=quiz_id)
        results = {
            r.account_id: r for r in session.exec(theirs.where(col(Result.account_id).in_(ids)))
        }
        given = select(ExtraTime.account_id, ExtraTime.minutes).filter_by(assignment_id=quiz_id)
        extra = dict(session.exec(given).all())
        lines = [Line(s, results.get(s.id), attempts[s.id], extra.get(s.id)) for s in students]
        handed_in, mean = session.exec(figures).one()
        return Results(
            *(issued, quiz.minutes, group_names(session, course_id), lines, more, handed_in),
            *(session.exec(answering).one(), mean, count_waiting(session, quiz_id)),
        )
