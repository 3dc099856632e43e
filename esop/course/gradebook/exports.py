"""The gradebook as a table for a spreadsheet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from esop.contracts import Phrase
from esop.course.accounts import Person
from esop.course.courses import group_names, place_in
from esop.course.database import Database
from esop.course.gradebook.book import Book, Layout, Line
from esop.course.gradebook.students import EVERYONE, Selection, Student, load_students
from esop.course.gradebook.totals import Column, Total
from esop.course.gradebook.typed import plain
from esop.course.tables import Role
from esop.tables.writing import Value

BATCH = 50  # students in memory at a time


@dataclass(frozen=True)
class Export:
    title: str  # the course, and the group and checkpoint if one is chosen
    header: list[str]
    rows: Iterator[list[Value]]  # read as they are asked for, on any thread


def export_gradebook(
    db: Database,
    course_id: int,
    viewer: Person,
    now: datetime,
    selection: Selection = EVERYONE,
    translate: Callable[[str], str] = str,
) -> Export:
    """Permission is checked, and `translate` used, before this returns."""
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        book = Book(session, course, selection.checkpoint_id)
        students, _ = load_students(session, course_id, selection)
        group = group_names(session, course_id).get(selection.group_id or 0)
    checkpoint = (each.title for each in book.checkpoints if each.id == selection.checkpoint_id)
    title = " - ".join(filter(None, (course.title, group, *checkpoint)))
    header = _header(book.layout, translate)
    left = Phrase("Left the course").render(translate) if selection.with_left else None
    return Export(title, header + ([left] if left else []), _rows(db, book, students, now, left))


def heading_of(column: Column) -> str:
    weight = "" if column.weight == 1 else f" × {plain(column.weight)}"
    return f"{column.title} ({plain(column.points)}{weight})"


def _header(layout: Layout, translate: Callable[[str], str]) -> list[str]:
    who = (Phrase("Student"), Phrase("Group"), Phrase("Login"), Phrase("Student ID"))
    parts = [Phrase("Points"), Phrase("Out of"), Phrase("Percent")]
    parts += [Phrase("Grade")] if layout.scale else []
    totals = [each.title for each in layout.checkpoints] + [Phrase("Total").render(translate)]
    return [
        *(label.render(translate) for label in who),
        *map(heading_of, layout.columns),
        *(f"{total}: {part.render(translate)}" for total in totals for part in parts),
    ]


def _rows(
    db: Database, book: Book, students: Sequence[Student], now: datetime, left: str | None
) -> Iterator[list[Value]]:
    for start in range(0, len(students), BATCH):
        with db.reading() as session:  # not held while a slow client downloads
            lines = book.lines(session, students[start : start + BATCH], now)
        for line in lines:
            row = _row(line, graded=bool(book.layout.scale))
            yield [*row, left if line.student.left else None] if left else row


def _row(line: Line, graded: bool) -> list[Value]:
    def figures(total: Total) -> list[Value]:
        grade: Value = total.grade
        if total.grade and total.grade.isdecimal() and str(int(total.grade)) == total.grade:
            grade = int(total.grade)  # so that it can be averaged
        return [total.earned, total.possible, total.percent, *([grade] if graded else [])]

    student = line.student
    return [
        *(student.name, student.group, student.login, student.number),
        *(cell.points if cell.released else None for cell in line.cells),
        *(figure for total in (*line.subtotals, line.total) for figure in figures(total)),
    ]
