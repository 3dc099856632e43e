"""A course's record so far, for those who forecast from it. Callers have checked who asks."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median_low
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, select

from esop.course.courses import Place
from esop.course.gradebook.book import Book, Line
from esop.course.gradebook.students import Selection, Student, load_students
from esop.course.gradebook.totals import Column, Step, Total, total_of
from esop.course.tables import Assignment, Course, Membership, Role

USUAL_PASS_MARK = 60.0  # for a course with no scale
_BATCH = 500  # students in one query


@dataclass(frozen=True)
class Milestone:
    """A checkpoint; or, in a course that has none, a day with a deadline."""

    title: str
    last_day: date
    ends_at: datetime


@dataclass(frozen=True)
class StudentRecord:
    student: Student
    percents: tuple[float | None, ...]  # at each passed milestone; None if it was not theirs
    total: Total  # of the work behind those percents
    joined_after: int  # how many milestones they missed by joining later than the class
    left_after: int | None  # how many had ended when they left; None if they stay


@dataclass(frozen=True)
class Record:
    title: str
    passed: tuple[Milestone, ...]  # those that hold work
    upcoming: tuple[Milestone, ...]
    students: tuple[StudentRecord, ...]  # with those who left
    scale: tuple[Step, ...]
    pass_mark: float  # the percent that earns more than the lowest grade


def load_record(session: Session, course_id: int, now: datetime) -> Record:
    """Work marked elsewhere is left out until somebody has a mark for it, or all would have 0."""
    course = session.get_one(Course, course_id)
    book = Book(session, Place(course.id, course.title, Role.TEACHER, None, course.zone, False))
    students, _ = load_students(session, course_id, Selection(with_left=True))
    lines = [
        line
        for start in range(0, len(students), _BATCH)
        for line in book.lines(session, students[start : start + _BATCH], now)
    ]
    milestones, columns, scale = _milestones(session, book), book.layout.columns, book.layout.scale
    days = [each.last_day for each in milestones if each.ends_at <= now]
    held: dict[int, list[int]] = {}  # the places of each passed milestone's columns
    for place, column in enumerate(columns):
        marked = not column.outside or any(line.cells[place].points is not None for line in lines)
        if marked and (home := bisect_left(days, column.day)) < len(days):
            held.setdefault(home, []).append(place)
    passed = tuple(milestones[home] for home in held)

    query = select(Membership.account_id, Membership.joined_at, col(Membership.left_at))
    rows = session.exec(query.filter_by(course_id=course_id, role=Role.STUDENT)).all()
    began = median_low(joined for _, joined, _ in rows) if rows else now
    ends = [each.ends_at for each in passed]
    stays = {
        account_id: (
            bisect_right(ends, joined) if joined > began + timedelta(days=1) else 0,
            bisect_right(ends, left) if left else None,
        )
        for account_id, joined, left in rows
    }
    spans = list(held.values())
    return Record(
        course.title,
        passed,
        tuple(milestones[len(days) :]),
        tuple(_record_of(line, columns, spans, scale, *stays[line.student.id]) for line in lines),
        scale,
        float(scale[-2].percent) if len(scale) > 1 else USUAL_PASS_MARK,
    )


def _milestones(session: Session, book: Book) -> list[Milestone]:
    course = book.layout.course
    titles = {each.last_day: each.title for each in book.checkpoints}
    if not titles:
        dated = select(Assignment.id).where(col(Assignment.deadline).is_not(None))
        due = set(session.exec(dated.filter_by(course_id=course.id)))
        titles = {each.day: each.title for each in book.layout.columns if each.id in due}
    return [
        Milestone(title, day, datetime.combine(day, time.max, ZoneInfo(course.zone)))
        for day, title in titles.items()
    ]


def _record_of(
    line: Line,
    columns: Sequence[Column],
    spans: Sequence[list[int]],
    scale: Sequence[Step],
    joined_after: int,
    left_after: int | None,
) -> StudentRecord:
    def total(places: list[int]) -> Total:
        return total_of([columns[at] for at in places], [line.cells[at] for at in places], scale)

    def theirs(number: int, places: list[int]) -> list[int]:
        if number < joined_after:  # what they have made up counts, and the rest is no failure
            return [at for at in places if line.cells[at].points is not None]
        return places if left_after is None or number < left_after else []

    own = [theirs(number, places) for number, places in enumerate(spans)]
    percents = (total(places).percent for places in own)
    return StudentRecord(
        line.student,
        tuple(None if percent is None else float(percent) for percent in percents),
        total([at for places in own for at in places]),
        joined_after,
        left_after,
    )
