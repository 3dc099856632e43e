"""Reads a course's columns, and students' lines across them. Callers have checked who asks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, cast
from zoneinfo import ZoneInfo

from sqlalchemy import Integer, bindparam, case, exists
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_

from esop.course.courses import Place
from esop.course.errors import NotFound
from esop.course.gradebook.checkpoints import Period, load_checkpoints
from esop.course.gradebook.scales import load_scale
from esop.course.gradebook.students import Student
from esop.course.gradebook.totals import (
    Cell,
    Column,
    Step,
    Timing,
    Total,
    cell_of,
    rounded,
    timing_of,
    total_of,
)
from esop.course.tables import Assignment, AssignmentKind, Extension, Result, Submission
from esop.course.terms import Terms, terms_for

# Plain rows, by statements built once: a page has 3,000 cells and a few milliseconds for them.
_ASSIGNMENTS = (
    select_columns(*map(col, (Assignment.id, Assignment.title, Assignment.kind)))
    .add_columns(*map(col, (Assignment.points, Assignment.weight, Assignment.opens_at)))
    .add_columns(*map(col, (Assignment.deadline, Assignment.grace_minutes, Assignment.late_days)))
    .add_columns(*map(col, (Assignment.late_penalty, Assignment.max_attempts)))
    .where(col(Assignment.course_id) == bindparam("course"))
    .order_by(col(Assignment.id))
)
_ACCOUNTS = bindparam("accounts", expanding=True, type_=Integer)
_EXTENSIONS = (
    select_columns(*map(col, (Extension.assignment_id, Extension.group_id, Extension.account_id)))
    .add_columns(*map(col, (Extension.opens_at, Extension.deadline, Extension.extra_attempts)))
    .where(
        or_(
            col(Extension.account_id).in_(_ACCOUNTS),
            col(Extension.group_id).in_(bindparam("groups", expanding=True)),
        )
    )
)
# Work that the judge failed on is handed in, so it waits too, and is never a 0.
_HANDED_IN = exists().where(
    col(Submission.account_id) == Result.account_id,
    col(Submission.assignment_id) == Result.assignment_id,
)
_RESULTS = select_columns(
    *map(col, (Result.account_id, Result.assignment_id, Result.score, Result.mark)),
    or_(col(Result.waiting), case((col(Result.score).is_(None), _HANDED_IN), else_=False)),
    col(Result.late),
).where(col(Result.account_id).in_(_ACCOUNTS))


@dataclass(frozen=True)
class Layout:
    course: Place
    columns: tuple[Column, ...]  # by day
    checkpoints: tuple[Period, ...]
    scale: tuple[Step, ...]


@dataclass(frozen=True)
class Line:
    student: Student
    cells: Sequence[Cell]  # one for each column
    total: Total  # of those columns
    subtotals: tuple[Total, ...]  # one for each checkpoint


class Book:
    """A course's gradebook, or with `checkpoint_id` that checkpoint's columns alone."""

    def __init__(self, session: Session, course: Place, checkpoint_id: int | None = None) -> None:
        self.checkpoints = load_checkpoints(session, course.id)
        if checkpoint_id is not None and all(each.id != checkpoint_id for each in self.checkpoints):
            raise NotFound
        rows = session.connection().execute(_ASSIGNMENTS, {"course": course.id}).all()
        self._assignments = {row[0]: cast(Assignment, row) for row in rows}
        columns = sorted(
            (column_of(each, course.zone, self.checkpoints) for each in self._assignments.values()),
            key=attrgetter("day"),
        )
        self.layout = Layout(
            course,
            tuple(each for each in columns if checkpoint_id in (None, each.checkpoint_id)),
            self.checkpoints if checkpoint_id is None else (),
            load_scale(session, course.id),
        )

    def terms(self, session: Session, student: Student) -> list[Terms]:
        """One student's, for each column."""
        extensions = _load_extensions(session, [student])
        return [
            terms_for(self._assignments[column.id], extensions, student.id, student.group_id)
            for column in self.layout.columns
        ]

    def lines(self, session: Session, students: Sequence[Student], now: datetime) -> list[Line]:
        columns, scale = self.layout.columns, self.layout.scale
        places = {column.id: place for place, column in enumerate(columns)}
        outside = [column.outside for column in columns]
        timings = self._timings(session, students, places, now)
        cells: dict[int, list[Cell | None]] = {id_: [None] * len(columns) for id_ in timings}
        asked = {"accounts": list(timings)}
        results: Sequence[Any] = session.connection().execute(_RESULTS, asked).all()
        for account_id, assignment_id, score, mark, waiting, late in results:
            if (place := places.get(assignment_id)) is not None:
                timing = timings[account_id][place]
                cells[account_id][place] = cell_of(
                    timing, outside[place], score, mark, waiting, late
                )
        spans = [self._span(checkpoint) for checkpoint in self.layout.checkpoints]
        lines = []
        for student in students:
            found = zip(cells[student.id], timings[student.id], outside, strict=True)
            theirs = [cell or cell_of(timing, kind) for cell, timing, kind in found]
            subtotals = tuple(total_of(columns[span], theirs[span], scale) for span in spans)
            lines.append(Line(student, theirs, total_of(columns, theirs, scale), subtotals))
        return lines

    def _span(self, checkpoint: Period) -> slice:
        """The columns are in order of day, so those of a checkpoint stand together."""
        ids = [column.checkpoint_id for column in self.layout.columns]
        start = ids.index(checkpoint.id) if checkpoint.id in ids else 0
        return slice(start, start + ids.count(checkpoint.id))

    def _timings(
        self, session: Session, students: Sequence[Student], places: dict[int, int], now: datetime
    ) -> dict[int, list[Timing]]:
        """By account, for each column. The usual and each group's are worked out only once."""
        of_group: dict[int | None, list[Extension]] = defaultdict(list)
        of_student: dict[int, list[Extension]] = defaultdict(list)
        for each in _load_extensions(session, students):
            if each.assignment_id in places:
                held = of_student[each.account_id] if each.account_id else of_group[each.group_id]
                held.append(each)

        def timing(assignment_id: int, extensions: list[Extension], student: Student) -> Timing:
            assignment = self._assignments[assignment_id]
            return timing_of(terms_for(assignment, extensions, student.id, student.group_id), now)

        usual = [timing(id_, [], student) for student in students[:1] for id_ in places]
        by_group: dict[int | None, list[Timing]] = {}
        timings = {}
        for student in students:
            shared, own = of_group[student.group_id], of_student[student.id]
            if student.group_id not in by_group:
                by_group[student.group_id] = usual.copy()
                for each in shared:
                    place = places[each.assignment_id]
                    by_group[student.group_id][place] = timing(each.assignment_id, [each], student)
            theirs = timings[student.id] = by_group[student.group_id].copy()
            for each in own:
                place = places[each.assignment_id]
                theirs[place] = timing(each.assignment_id, shared + own, student)
        return timings


def column_of(assignment: Assignment, zone: str, checkpoints: Sequence[Period] = ()) -> Column:
    """Extensions move no column: a checkpoint holds the same work for everyone."""
    day = (assignment.deadline or assignment.opens_at).astimezone(ZoneInfo(zone)).date()
    return Column(
        assignment.id,
        assignment.title,
        assignment.kind is AssignmentKind.OUTSIDE,
        rounded(assignment.points),
        rounded(assignment.weight),
        day,
        next((each.id for each in checkpoints if day <= each.last_day), None),
    )


def _load_extensions(session: Session, students: Sequence[Student]) -> list[Extension]:
    asked = {
        "accounts": [student.id for student in students],
        "groups": list({student.group_id for student in students if student.group_id}),
    }
    return cast(list[Extension], session.connection().execute(_EXTENSIONS, asked).all())
