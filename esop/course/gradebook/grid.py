"""The staff's view of the whole class, a page of students at a time."""

from dataclasses import dataclass
from datetime import datetime

from esop.course.accounts import Person
from esop.course.courses import group_names, place_in
from esop.course.database import Database
from esop.course.gradebook.book import Book, Layout, Line
from esop.course.gradebook.checkpoints import Period
from esop.course.gradebook.students import EVERYONE, Selection, load_students
from esop.course.tables import Role

PAGE_SIZE = 30
GROUP_PAGE_SIZE = 60  # so that a group is seldom split


@dataclass(frozen=True)
class Grid:
    layout: Layout
    lines: list[Line]
    more: bool  # there is a next page
    groups: dict[int, str]  # these two are all of the course's, to choose from
    checkpoints: tuple[Period, ...]


def read_grid(
    db: Database,
    course_id: int,
    viewer: Person,
    now: datetime,
    selection: Selection = EVERYONE,
    page: int = 1,
    page_size: int | None = None,
) -> Grid:
    size = page_size or (GROUP_PAGE_SIZE if selection.group_id else PAGE_SIZE)
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        book = Book(session, course, selection.checkpoint_id)
        students, more = load_students(session, course_id, selection, (page - 1) * size, size)
        lines = book.lines(session, students, now)
        return Grid(book.layout, lines, more, group_names(session, course_id), book.checkpoints)
