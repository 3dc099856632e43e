"""Which column of a roster holds what: by its header or, failing that, by its values."""

import re
from collections.abc import Sequence
from enum import StrEnum

from esop.tables import Row

_HEADER_WITHIN = 30  # rows of titles above it


class Column(StrEnum):
    NAME = "name"  # whole, or a part that is joined in the order of the columns
    SURNAME = "surname"
    GIVEN = "given"
    MIDDLE = "middle"
    LOGIN = "login"
    GROUP = "group"
    NUMBER = "number"


Layout = dict[Column, list[int]]  # the places of each in a row

# Matched against a header's letters alone, in lower case.
_WHOSE = "(студента|обучающегося|учащегося|ученика|слушателя|участника|пользователя)?"
_HEADERS = {
    Column.NAME: (
        f"(фио|фи|фамилияио|фамилияи?имяи?(отчество)?|имяи?фамилия|полноеимя){_WHOSE}"
        "(полностью|приналичии)?|(студент|ученик|участник)[ыи]?|слушател[ьи]|"
        "(обучающ|учащ)и[йе]ся|(students?|learner|pupil|participant)(full)?(names?)?|"
        "(full|display)?names?|fio|nameofstudent|(surname|lastname)(and)?(first|given)?name"
    ),
    Column.SURNAME: f"фамилия{_WHOSE}|(student)?(surname|last(name)?|familyname)",
    Column.GIVEN: "имя(и?отчество)?(студента)?|(student)?(first(name)?|givennames?|forenames?)",
    Column.MIDDLE: "отчество(приналичии)?|middle(name)?|patronymic",
    Column.LOGIN: f"логин{_WHOSE}|имяпользователя|учетнаязапись|(sis)?login(id|name)?|user(name)?",
    Column.GROUP: (
        "(учебная|академическая)?группа|(номер|шифр|название|код)?группы|гр|класс|"
        "(study|student)?groups?(name|no|number|id)?|class|section"
    ),
    Column.NUMBER: (
        "(номер|no?)?(зач[а-я]*|студ[а-я]*билета?|студенческ[а-я]+|личногодела|зк)|"
        f"(табельный|личный|индивидуальный)?номер{_WHOSE}|шифр{_WHOSE}|(id|ид|код){_WHOSE}|"
        "(student|user|matriculation|roll)(id|no|number)|(id)?number|sid"
    ),
}
_WORDS = re.compile(r"[^\W\d_]+([ .,'’ʼ()-]+[^\W\d_]+)*[.)]?")
_LOGIN = re.compile(r"(?=.*[a-z])[A-Za-z][\w.@+-]*", re.ASCII)
GROUP_CODE = re.compile(r"[A-ZА-ЯЁ][^\W_]{0,5}-\d[\w/.-]{0,9}")  # such as ИВТ-21
_COUNTER = re.compile(r"\d{1,4}[.)]?")


def looks_like_words(text: str) -> bool:
    return bool(_WORDS.fullmatch(text))


def named_column(header: str) -> Column | None:
    letters = re.sub(r"\(.*\)|[\W_]", "", header.casefold().replace("ё", "е"))
    return next((each for each, names in _HEADERS.items() if re.fullmatch(names, letters)), None)


def find_header(rows: Sequence[Row]) -> int | None:
    """The place of the row that names the most columns, if it names a person's name or login."""
    named = [set(map(named_column, row.cells)) - {None} for row in rows[:_HEADER_WITHIN]]
    telling = {Column.NAME, Column.SURNAME, Column.GIVEN, Column.LOGIN}
    places = [place for place, columns in enumerate(named) if columns & telling]
    # "Student" alone may be a value, such as a role, in a list that has no header.
    places = [place for place in places if len(named[place]) > 1 or not _is_value(rows, place)]
    return max(places, key=lambda place: len(named[place]), default=None)


def layout_by_header(header: Row, rows: Sequence[Row]) -> Layout:
    found: Layout = {}
    for place, text in enumerate(header.cells):
        if column := named_column(text):
            counts_rows = column is Column.NUMBER and _is_counter(_values(rows, place))
            if not counts_rows:
                found.setdefault(column, [place])
    if Column.SURNAME in found and Column.GIVEN not in found and Column.NAME in found:
        surnames, names = found[Column.SURNAME][0], found[Column.NAME][0]
        if not any(row.cells[surnames] in row.cells[names].split() for row in rows):
            found[Column.GIVEN] = found.pop(Column.NAME)  # the headers are Surname and Name

    if Column.NAME in found:
        places = found[Column.NAME]
        # A header merged over three columns, or "Smith, John" in a file of one.
        for place in range(places[0] + 1, len(header.cells)):
            if header.cells[place] or not _mostly_names(_values(rows, place)):
                break
            places.append(place)
    else:
        order = (Column.GIVEN, Column.MIDDLE, Column.SURNAME)
        if not all(header.cells[found[part][0]].isascii() for part in order if part in found):
            order = (Column.SURNAME, Column.GIVEN, Column.MIDDLE)
        places = [found[part][0] for part in order if part in found]
    others = (Column.LOGIN, Column.GROUP, Column.NUMBER)
    return {Column.NAME: places} | {each: found[each] for each in others if each in found}


def layout_by_values(rows: Sequence[Row]) -> Layout:
    """A guess, which the preview shows."""
    names: list[int] = []
    layout, words = {Column.NAME: names}, 0.0
    for place in range(len(rows[0].cells)):
        values = _values(rows, place)
        if not values or _is_counter(values):
            continue
        unique = len(set(values)) == len(values)
        length = sum(len(value.split()) for value in values) / len(values)
        goes_on = not names or (place == names[-1] + 1 and len(names) < 3 and words == len(names))
        if goes_on and _mostly_names(values):
            names.append(place)
            words += round(length)
        elif unique and all(value.isdigit() and len(value) > 4 for value in values):
            layout.setdefault(Column.NUMBER, [place])
        elif all(map(GROUP_CODE.fullmatch, values)):
            layout.setdefault(Column.GROUP, [place])
        elif unique and all(map(_LOGIN.fullmatch, values)):
            layout.setdefault(Column.LOGIN, [place])
        elif all(len(value) > 2 and re.search(r"\d", value) for value in values) and (
            len(set(values)) <= max(2, len(values) / 2)
        ):
            layout.setdefault(Column.GROUP, [place])
    return layout


def _values(rows: Sequence[Row], place: int) -> list[str]:
    return [row.cells[place] for row in rows if row.cells[place]]


def _is_value(rows: Sequence[Row], place: int) -> bool:
    below = rows[place + 1].cells if place + 1 < len(rows) else ()
    return any(a == b and named_column(a) for a, b in zip(rows[place].cells, below, strict=False))


def _is_counter(values: list[str]) -> bool:
    """1, 2, 3 and so on, perhaps with gaps. That is a place in this list, and nobody's ID."""
    numbers = [value for value in values if _COUNTER.fullmatch(value) and value[0] != "0"]
    small = [each for each in numbers if int(each.rstrip(".)")) <= 2 * len(values)]
    return len(small) * 2 > len(values)


def _mostly_names(values: list[str]) -> bool:
    if sum(value.isascii() and value.islower() and " " not in value for value in values) * 2 > len(
        values
    ):
        return False  # logins
    return sum(looks_like_words(split_name(value)[0]) for value in values) * 2 > len(values)


def split_name(item: str) -> tuple[str, str]:
    """An item of a list in a document, such as "2. Ким Ольга, ИВТ-21;", as a name and a group."""
    item = re.sub(r"^(\d{1,4}([.)] ?| )|[-–—•·*] ?)(?=[^\W\d_])", "", item).rstrip(",;")
    name, _, last = item.rpartition(" ")
    if name and GROUP_CODE.fullmatch(group := last.strip("()")):
        return name.rstrip(" ,-–—"), group
    return item, ""
