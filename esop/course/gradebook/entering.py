"""Entering the marks of an outside column, many at a time and beside colleagues."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import Place, group_names
from esop.course.database import Database
from esop.course.gradebook.book import column_of
from esop.course.gradebook.outside import find_column
from esop.course.gradebook.students import (
    EVERYONE,
    Selection,
    Student,
    load_students,
)
from esop.course.gradebook.totals import Column, rounded
from esop.course.gradebook.typed import plain, read_number
from esop.course.results import Cause, Change, set_mark
from esop.course.tables import Result, Role

PAGE_SIZE = 100
MAX_ENTRIES = 5000


@dataclass(frozen=True)
class Entry:
    account_id: int
    text: str  # as typed; empty takes the mark back
    seen: Decimal | None = None  # the mark that its author had before them


@dataclass(frozen=True)
class Slot:
    """One student's place in the column."""

    student: Student
    mark: Decimal | None
    text: str | None = None  # what is proposed in its place, and is not saved
    fault: Phrase | None = None  # why that was refused
    row: int | None = None  # of the file that it comes from
    alias: str = ""  # the student's name there, if it is not quite theirs


@dataclass(frozen=True)
class Sheet:
    course: Place
    column: Column
    slots: list[Slot]
    more: bool
    groups: dict[int, str]


@dataclass(frozen=True)
class Saved:
    count: int
    refused: list[Slot]


def read_sheet(
    db: Database, column_id: int, viewer: Person, selection: Selection = EVERYONE, page: int = 1
) -> Sheet:
    with db.reading() as session:
        course, row = find_column(session, column_id, viewer, Role.ASSISTANT)
        start = (page - 1) * PAGE_SIZE
        students, more = load_students(session, course.id, selection, start, PAGE_SIZE)
        marks = load_marks(session, column_id, [student.id for student in students])
        slots = [Slot(student, marks.get(student.id)) for student in students]
        groups = group_names(session, course.id)
        return Sheet(course, column_of(row, course.zone), slots, more, groups)


def save_marks(
    db: Database,
    column_id: int,
    viewer: Person,
    entries: Sequence[Entry],
    now: datetime,
    reason: str = "",
) -> Saved:
    """Save each entry that its author changed. One that is no mark, or whose mark someone else
    has changed since, is handed back, and does not hold up the rest."""
    # Flushed once, at the end: submissions wait for the lock meanwhile.
    with db.writing() as session, session.no_autoflush:
        course, row = find_column(session, column_id, viewer, Role.ASSISTANT, to_change=True)
        if len(entries) > MAX_ENTRIES:
            raise InputError(Phrase("Save at most {limit} marks at once.", {"limit": MAX_ENTRIES}))
        everyone, _ = load_students(session, course.id, Selection(with_left=True))
        students = {student.id: student for student in everyone}
        marks = load_marks(session, column_id, [entry.account_id for entry in entries])
        change = Change(viewer.id, now, Cause.MARK, reason.strip())
        count, refused = 0, []
        for entry in {entry.account_id: entry for entry in entries}.values():
            if (student := students.get(entry.account_id)) is None:
                continue  # erased meanwhile, or never of this course
            stored = marks.get(student.id)
            try:
                mark = _new_mark(entry, stored, rounded(row.points))
            except InputError as error:
                refused.append(Slot(student, stored, entry.text, error.phrase))
                continue
            if mark != stored:
                number = None if mark is None else float(mark)
                set_mark(session, column_id, student.id, number, change)
                count += 1
        return Saved(count, refused)


def load_marks(
    session: Session, column_id: int, account_ids: Collection[int] | None = None
) -> dict[int, Decimal]:
    query = select(Result.account_id, Result.mark).filter_by(assignment_id=column_id)
    if account_ids is not None:
        query = query.where(col(Result.account_id).in_(account_ids))
    rows = session.exec(query)
    return {account_id: rounded(mark) for account_id, mark in rows if mark is not None}


def _new_mark(entry: Entry, stored: Decimal | None, most: Decimal) -> Decimal | None:
    typed = read_number(entry.text, most) if entry.text.strip() else None
    if typed in (entry.seen, stored):
        return stored
    if stored != entry.seen:
        raise InputError(
            Phrase(
                "Someone has changed this mark to {mark} meanwhile. Save again to put yours.",
                {"mark": "—" if stored is None else plain(stored)},
            )
        )
    return typed
