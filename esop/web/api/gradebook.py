"""Reading the gradebook, and giving a teacher's mark."""

from functools import lru_cache

from flask import Response
from flask_openapi.models.tag import Tag
from pydantic import Field

from esop.course.gradebook import totals
from esop.course.gradebook.book import Layout, Line
from esop.course.gradebook.grid import read_grid
from esop.course.gradebook.own import read_marks
from esop.course.gradebook.students import Selection
from esop.course.gradebook.typed import plain
from esop.course.issuing.plans import RANGES
from esop.course.review.marks import Marking, give_mark
from esop.web.access import Who, allow
from esop.web.api.blueprint import calls
from esop.web.api.refusals import Refusal
from esop.web.api.shapes import ForStudent, Id, InCourse, Number, Paged, PageQuery, Reply, Sent
from esop.web.context import db, now, viewer

TAG = Tag(name="Gradebook")
PAGE_SIZE = 50


class GradebookQuery(PageQuery):
    group_id: Id | None = None
    student: str = Field("", description="Words from a name, a login or an ID")
    with_left: bool = Field(False, description="Also those who have left the course")


class Mark(Sent, Reply):
    mark: Number | None = Field(
        ge=0, le=RANGES["points"][1], description="Null takes the mark back"
    )
    reason: str = Field("", description="Needed where the mark replaces the judge's score")


class Column(Reply):
    id: int = Field(description="The assignment's")
    title: str
    points: float
    weight: float
    outside: bool = Field(description="Marked elsewhere, such as an exam")


class Cell(Reply):
    points: float | None
    counted: bool = Field(description="Its column is part of the student's possible total")
    missing: bool
    waiting: bool
    late: bool
    overridden: bool = Field(description="A teacher's mark stands in place of the judge's score")


class Total(Reply):
    earned: float
    possible: float
    percent: float | None
    grade: str | None


class CheckpointTotal(Total):
    id: int
    title: str


class Standing(Reply):
    cells: list[Cell] = Field(description="One for each column, in their order")
    total: Total
    checkpoints: list[CheckpointTotal]


class StudentLine(Standing):
    account_id: int
    name: str
    login: str
    number: str = Field(description="Their ID in the roster")
    group_id: int | None
    group: str | None
    left: bool


class Gradebook(Paged):
    columns: list[Column]
    items: list[StudentLine]


class OwnMarks(Standing):
    columns: list[Column]


@calls.get("/courses/<int:course_id>/gradebook", tags=[TAG], responses={200: Gradebook})
@allow(Who.STAFF)
def get_gradebook(path: InCourse, query: GradebookQuery) -> Response:
    """Read the students' points, totals and grades, by group and name."""
    selection = Selection(query.group_id, query.student, query.with_left)
    grid = read_grid(db(), path.course_id, viewer(), now(), selection, query.page, PAGE_SIZE)
    lines = [_line(line, grid.layout) for line in grid.lines]
    return Gradebook.of(grid.layout, items=lines, next=query.following(grid.more)).send()


@calls.get("/courses/<int:course_id>/marks", tags=[TAG], responses={200: OwnMarks})
@allow(Who.MEMBER)
def get_own_marks(path: InCourse) -> Response:
    """Read the caller's own points, total and grade."""
    marks = read_marks(db(), path.course_id, viewer(), now())
    return OwnMarks.of(
        columns=[work.column for work in marks.works],
        cells=[work.cell for work in marks.works],
        total=marks.total,
        checkpoints=[CheckpointTotal.of(*pair) for pair in marks.checkpoints],
    ).send()


@calls.put(
    "/assignments/<int:assignment_id>/marks/<int:account_id>",
    tags=[TAG],
    responses={200: Mark, 403: Refusal},
)
@allow(Who.STAFF)
def put_mark(path: ForStudent, body: Mark) -> Response:
    """Give a teacher's mark in a column of either kind, or take it back. It is logged."""
    mark = None if body.mark is None else totals.rounded(body.mark)
    marking = Marking(None if mark is None else plain(mark), body.reason)
    give_mark(db(), path.assignment_id, path.account_id, viewer(), marking, now())
    return Mark.of(body, mark=None if mark is None else float(mark)).send()


def _line(line: Line, layout: Layout) -> StudentLine:
    pairs = zip(layout.checkpoints, line.subtotals, strict=True)
    checkpoints = [CheckpointTotal.of(*pair) for pair in pairs]
    return StudentLine.of(
        *(line.student, line),
        account_id=line.student.id,
        cells=list(map(_cell, line.cells)),
        checkpoints=checkpoints,
    )


@lru_cache(maxsize=8192)  # a page has 5,000 cells, and few of them differ
def _cell(cell: totals.Cell) -> Cell:
    return Cell.of(cell)
