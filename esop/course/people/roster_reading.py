"""A roster's file into its students. Whatever is left out is listed, for the preview to show."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from io import StringIO

from esop.contracts import InputError, Phrase
from esop.course.accounts import plain_login
from esop.course.people.names import words_of
from esop.course.people.roster_columns import (
    GROUP_CODE,
    Column,
    Layout,
    find_header,
    layout_by_header,
    layout_by_values,
    looks_like_words,
    named_column,
    split_name,
)
from esop.tables import Row, read_sheets

MAX_STUDENTS = 5000

_GROUP_HEADING = re.compile(r"\b(?:групп[аы]|гр\.|group)[\s:№]+([^\s,;]*\d[^\s,;]*|\w$)", re.I)
_TITLE = re.compile(r"\b(спис(ок|ки)|ведомость|журнал|курс|семестр|list|roster|course)\b", re.I)
_FOOTER = re.compile(
    r"(итого|всего|total|подпись|signature)\b|"
    r"(староста|куратор|декан|преподаватель|дата|teacher|instructor|date)\b.*[:_/\d]|староста ",
    re.I,
)


@dataclass(frozen=True)
class Entry:
    name: str
    login: str = ""
    group: str = ""
    number: str = ""
    row: int = field(default=0, compare=False)
    sheet: str = field(default="", compare=False)  # only in a workbook of several


@dataclass(frozen=True)
class Roster:
    entries: list[Entry] = field(default_factory=list)
    skipped_rows: list[Row] = field(default_factory=list)
    skipped_columns: list[str] = field(default_factory=list)
    skipped_sheets: list[str] = field(default_factory=list)


def read_roster(name: str, content: bytes, group: str = "") -> Roster:
    """`group` is for the students whose rows name none."""
    sheets = {title: _read_sheet(rows) for title, rows in read_sheets(name, content).items()}
    whole, seen = Roster(), set[tuple[str, ...]]()
    lists = {}
    for title, (sheet, sure) in sheets.items():
        names = [words_of(entry.name or entry.login) for entry in sheet.entries]
        repeats = sum(each in seen for each in names) * 2 > len(names)  # such as their marks
        if names and not repeats and (sure or not any(other for _, other in sheets.values())):
            lists[title] = sheet
            seen.update(names)
        else:
            whole.skipped_sheets.append(title)
    for title, sheet in lists.items():
        title = title if len(lists) > 1 else ""  # then it is a sheet a group
        named = "" if re.fullmatch(r"(Лист|Sheet) ?\d+", title) else _group_in(title) or title
        whole.entries.extend(
            replace(entry, group=entry.group or named or group, sheet=title)
            for entry in sheet.entries
        )
        whole.skipped_rows.extend(sheet.skipped_rows)
        whole.skipped_columns.extend(sheet.skipped_columns)

    if not whole.entries:
        none = Phrase(
            "No students were found. Put one in each row, under a header such as Name, "
            "or Surname and First name."
        )
        raise InputError(none, name)
    if len(whole.entries) > MAX_STUDENTS:
        most = {"most": MAX_STUDENTS}
        raise InputError(Phrase("A roster may have {most} students. Split it.", most), name)
    return whole


def write_roster(entries: Sequence[Entry], header: Sequence[str]) -> str:
    """Text that `read_roster` reads back. `header` names the name, login, group and ID."""
    text = StringIO()
    rows = [(entry.name, entry.login, entry.group, entry.number) for entry in entries]
    csv.writer(text, delimiter=";", lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def _read_sheet(rows: list[Row]) -> tuple[Roster, bool]:
    """The sheet's students, and whether it is surely a list of them."""
    at = find_header(rows)
    if at is None and len(rows) == 1 and all(map(_is_full_name, rows[0].cells)):
        rows = [Row(rows[0].number, (name,)) for name in rows[0].cells]  # typed in one line
    start = _count_titles(rows) if at is None else at + 1
    body = [row for row in rows[start:] if not _is_aside(row)]
    if not body:
        return Roster(), False
    if at is None:
        layout = layout_by_values(body)
        headers = body[0].cells  # a column is then known by its first value
    else:
        layout, headers = layout_by_header(rows[at], body), rows[at].cells
    used = {place for places in layout.values() for place in places}
    sheet = Roster(skipped_columns=[h for n, h in enumerate(headers) if h and n not in used])

    group, students = "", {row.number for row in body}
    for place, row in enumerate(rows):
        entry = _entry(row, layout, group)
        if row.number in students and (entry.name or entry.login or entry.number.isdigit()):
            sheet.entries.append(entry)
        elif place != at:
            group = _group_in(_text(row)) or group
            sheet.skipped_rows.append(row)
    if at is None and not layout[Column.NAME]:
        return Roster(), False
    full_names = sum(_is_full_name(entry.name) for entry in sheet.entries)
    return sheet, at is not None or full_names * 2 > len(sheet.entries)


def _entry(row: Row, layout: Layout, group: str) -> Entry:
    def read(column: Column) -> str:
        cells = (row.cells[place] for place in layout.get(column, ()))
        return " ".join(cell for cell in cells if cell.strip("-–—"))

    name, group_beside = split_name(read(Column.NAME))
    group = read(Column.GROUP) or group_beside or group
    return Entry(name, plain_login(read(Column.LOGIN)), group, read(Column.NUMBER), row.number)


def _text(row: Row) -> str:
    return " ".join(filter(None, row.cells))


def _group_in(heading: str) -> str:
    if GROUP_CODE.fullmatch(bare := heading.rstrip(":")):
        return bare
    found = _GROUP_HEADING.search(heading)
    return found[1].strip("«»\"'().:") if found else ""


def _is_full_name(name: str) -> bool:
    return looks_like_words(name) and 2 <= len(name.split()) <= 4 and name.split()[-1][0].isupper()


def _count_titles(rows: list[Row]) -> int:
    """The rows above the first name, in a list that has no header."""
    texts = [_text(row) for row in rows]
    capitals = [sum(word[0].isupper() for word in text.split()) for text in texts]
    names_are_capitalised = sum(count > 1 for count in capitals) * 2 >= len(rows)
    for place, (row, text) in enumerate(zip(rows, texts, strict=True)):
        sentence = names_are_capitalised and capitals[place] == 1 and " " in row.cells[0]
        if not (sentence or _TITLE.search(text) or re.search(r":( |$)|^# ", text)):
            return place
    return len(rows)


def _is_aside(row: Row) -> bool:
    """A group's heading, a total, a line to sign on, or the header again."""
    cells, text = [cell for cell in row.cells if cell], _text(row)
    heading = _GROUP_HEADING.match(text)
    headers = sum(named_column(cell) is not None for cell in cells)
    return bool(
        (heading and heading.end() == len(text))
        or GROUP_CODE.fullmatch(text.rstrip(":"))
        or (len(cells) == 1 and _TITLE.search(text) and _group_in(text))
        or _FOOTER.match(text)
        or headers == len(cells)
        or (headers > 1 and headers * 2 > len(cells))
        or cells == [str(n) for n in range(1, len(cells) + 1)]  # the columns' numbers
    )
