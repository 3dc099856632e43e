"""Reads an outside column's marks from a table. It saves nothing: `save_marks` does that."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from decimal import Decimal

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import Place
from esop.course.database import Database
from esop.course.gradebook.book import column_of
from esop.course.gradebook.entering import MAX_ENTRIES, Slot, load_marks
from esop.course.gradebook.exports import heading_of
from esop.course.gradebook.matching import Clues, Directory, fold
from esop.course.gradebook.outside import find_column
from esop.course.gradebook.students import Selection, Student, load_students
from esop.course.gradebook.totals import Column
from esop.course.gradebook.typed import plain, read_number
from esop.course.people.names import words_of
from esop.course.tables import Role
from esop.tables import Row, read_sheets

MAX_FILE_BYTES = 2 << 20
HEADER_WITHIN = 30  # rows
ROWS_SAMPLED = 100

# Each is matched against a heading's words, joined without spaces.
_HEADINGS = {
    "name": r"(student|full|first|last|given|family|middle)?names?|surname|patronymic|students?"
    r"|(фио|фамилия(ио|иинициалы|имя|имяотчество)?|имя)(студента|обучающегося|ученика)?"
    r"|отчество|студенты?|ученик|обучающийся",
    "login": r"login|username|логин|имяпользователя",
    "number": r"(student)?id(number)?|student(number|no)|idстудента|(номер|no)?"
    r"(зач(етной|етная)?кн(ижк[аи])?|зачетк[аи]|студ(енческ(ого|ий))?билета?)|номерстудента",
    "group": r"group|группа",
    "counter": r"(no|n|номер)?(пп)?",
}
_MARK_HEADING = re.compile(r"\b(marks?|scores?|points|grades?|балл\w*|оценк\w|отметк\w)\b")


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    sheet: str | None = None  # by default, the first
    position: int | None = None  # of the marks' column, from 0; by default, the evident one


@dataclass(frozen=True)
class Skipped:
    row: int
    who: str  # as the file has it
    fault: Phrase


@dataclass(frozen=True)
class Preview:
    course: Place
    column: Column
    sheets: list[str]
    sheet: str
    choices: dict[int, str]  # the headings of the columns that may hold the marks
    position: int | None  # None until the teacher chooses; then nothing below is filled in
    slots: list[Slot]  # whose mark would change, or cannot be read
    skipped: list[Skipped]
    unchanged: int
    blank: int  # rows with no mark, which take none back


def preview_import(db: Database, column_id: int, viewer: Person, upload: Upload) -> Preview:
    with db.reading() as session:
        course, row = find_column(session, column_id, viewer, Role.ASSISTANT, to_change=True)
        column = column_of(row, course.zone)
        students, _ = load_students(session, course.id, Selection(with_left=True))
        marks = load_marks(session, column_id)
    if len(upload.content) > MAX_FILE_BYTES:
        limit = {"limit": MAX_FILE_BYTES >> 20}
        raise InputError(Phrase("A file may be {limit} MiB at most.", limit), upload.name)
    sheets = read_sheets(upload.name, upload.content)
    directory = Directory(students)
    tables = {title: _Table(rows, directory) for title, rows in sheets.items()}
    tables = {title: table for title, table in tables.items() if table.names_anyone}
    if not tables:
        nobody = Phrase(
            "No student of this course was found in it. "
            "Put a heading such as Name, Login or ID above the column that names them."
        )
        raise InputError(nobody, upload.name)
    sheet = upload.sheet if upload.sheet in tables else next(iter(tables))
    table = tables[sheet]
    if len(table.body) > MAX_ENTRIES:
        limit = {"limit": MAX_ENTRIES}
        raise InputError(Phrase("Save at most {limit} marks at once.", limit), upload.name)
    if not table.choices:
        empty = Phrase("It names students but holds no marks. Add a column of marks.")
        raise InputError(empty, upload.name)
    position = upload.position if upload.position in table.choices else table.evident(column)
    skipped: list[Skipped] = []
    slots, unchanged, blank = [], 0, 0
    if position is not None:
        rows = [each for each in table.body if each.cells[position]]
        found, skipped = _match(table, rows, position, directory)
        slots = [
            _slot(student, marks.get(student.id), table.clues(row), row, position, column.points)
            for student, row in found.items()
        ]
        slots = [slot for slot in slots if slot.text is not None or slot.fault]
        unchanged, blank = len(found) - len(slots), len(table.body) - len(rows)
    return Preview(
        *(course, column, list(tables), sheet, table.choices, position),
        *(slots, skipped, unchanged, blank),
    )


class _Table:
    """One sheet, with the meaning of its columns worked out."""

    def __init__(self, rows: list[Row], directory: Directory) -> None:
        self._finders: dict[str, Callable[[str], set[Student]]] = {
            "name": directory.by_name,
            "login": directory.by_login,
            "number": directory.by_number,
        }
        self._parts: dict[str, list[int]] = defaultdict(list)
        headings = self._read_header(rows) or self._read_contents(rows)
        taken = {place for places in self._parts.values() for place in places}
        self.choices = {
            place: heading or f"{place + 1}: {next(filter(None, self._down(place)))}, …"
            for place, heading in enumerate(headings)
            if place not in taken and any(self._down(place))
        }
        # Logins or IDs of another system say nothing about our students.
        known = [part for part in self._finders if self._hits(part, self._parts[part])]
        for part in {"login", "number"}.difference(known):
            self._parts[part] = []
        self.names_anyone = bool(known)

    def clues(self, row: Row) -> Clues:
        parts = ("name", "login", "number", "group")
        return Clues(*(_joined(row, self._parts[part]) for part in parts))

    def evident(self, column: Column) -> int | None:
        """The column of marks, unless there is a doubt."""
        titles = (fold(column.title), fold(heading_of(column)))
        for places in (
            list(self.choices),
            [place for place, text in self.choices.items() if fold(text) in titles],
            [place for place, text in self.choices.items() if _MARK_HEADING.search(fold(text))],
        ):
            if len(places) == 1:
                return places[0]
        return None

    def _read_header(self, rows: list[Row]) -> Sequence[str]:
        for start, row in enumerate(rows[:HEADER_WITHIN], start=1):
            parts = [part_of(heading) for heading in row.cells]
            is_title = len(parts) > 1 and not any(row.cells[1:])
            if set(parts) & set(self._finders) and not is_title:
                self.body = [each for each in rows[start:] if each.cells != row.cells]
                for place, part in enumerate(parts):
                    if part in ("name", "counter") or (part and not self._parts[part]):
                        self._parts[part].append(place)
                return row.cells
        return ()

    def _read_contents(self, rows: list[Row]) -> Sequence[str]:
        """With no header. Only the first column may be of IDs, as marks may look like them."""
        self.body, places = rows, range(len(rows[0].cells))
        for part in ("name", "login"):
            hits = [self._hits(part, [place], ROWS_SAMPLED) for place in places]
            self._parts[part] = [hits.index(max(hits))] if any(hits) else []
        if not (self._parts["name"] or self._parts["login"]):
            counts = self._down(0) == [str(number + 1) for number in range(len(rows))]
            self._parts["number"] = [] if counts else [0]
        return [""] * len(places)

    def _down(self, place: int) -> list[str]:
        return [row.cells[place] for row in self.body]

    def _hits(self, part: str, places: list[int], rows: int = MAX_ENTRIES) -> int:
        texts = (_joined(row, places) for row in self.body[:rows])
        return sum(bool(text and self._finders[part](text)) for text in texts)


def part_of(heading: str) -> str | None:
    """Which field of `Clues` a column holds, or "counter" for the rows' numbers."""
    key = re.sub(r"[\W_]", "", fold(heading))
    fitting = (part for part, pattern in _HEADINGS.items() if re.fullmatch(pattern, key))
    return next(fitting, None) if heading else None


def _joined(row: Row, places: list[int]) -> str:
    return " ".join(filter(None, (row.cells[place] for place in places)))


def _match(
    table: _Table, rows: list[Row], position: int, directory: Directory
) -> tuple[dict[Student, Row], list[Skipped]]:
    theirs: dict[Student, list[Row]] = defaultdict(list)
    faults: list[tuple[Row, Phrase]] = []
    for row in rows:
        try:
            theirs[directory.find(table.clues(row))].append(row)
        except InputError as error:
            faults.append((row, error.phrase))
    found = {}
    for student, own in theirs.items():
        if len({row.cells[position] for row in own}) == 1:
            found[student] = own[0]
        else:
            twice = Phrase("This student has different marks in several rows. Keep one.")
            faults += [(row, twice) for row in own]
    return found, [
        Skipped(row.number, ", ".join(filter(None, astuple(table.clues(row)))), fault)
        for row, fault in sorted(faults, key=lambda each: each[0].number)
    ]


def _slot(
    student: Student, stored: Decimal | None, clues: Clues, row: Row, position: int, most: Decimal
) -> Slot:
    alias = "" if words_of(clues.name) == words_of(student.name) else clues.name
    try:
        mark = read_number(row.cells[position], most)
    except InputError as error:
        return Slot(student, stored, None, error.phrase, row.number, alias)
    return Slot(student, stored, None if mark == stored else plain(mark), None, row.number, alias)
