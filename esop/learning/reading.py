"""Finding the header and the data in a file that a person made."""

import re
from collections.abc import Collection

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning.cells import fold, is_empty
from esop.learning.table import Table, build_table
from esop.tables import LARGE, Row, read_sheets

_ROWS_SEARCHED = 30
_NUMERAL = re.compile(r"-?\d[\d., ]*%?")
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|average|mean|итого?|всего|среднее|средний балл|сумма):?"
)


def open_table(
    name: str, content: bytes, expected: Collection[str] = (), *, whole_rows: bool = False
) -> Table:
    """Read CSV, TSV or xlsx. Column names that are `expected` help to find the sheet and header.

    A title, empty rows and columns, a row of units, a repeated header, and totals and notes at
    the foot are left out. Raises `InputError`; with `whole_rows`, also for a row cut short.
    """
    sheets = read_sheets(name, content, LARGE)
    wanted = set(map(fold, expected))
    rows = max(
        (rows[_find_header(rows, wanted) :] for rows in sheets.values()),
        key=lambda rows: _matches(rows[0], wanted),
    )
    header = rows[0].cells
    _drop_foot(rows)
    body = [row for row in rows if row.cells != header and not all(map(is_empty, row.cells))]
    if len(body) > 2 and _gives_units(body[0], body[1:_ROWS_SEARCHED]):
        del body[0]
    if not body:
        raise InputError(Phrase("The table has a header but no rows."), name)
    if whole_rows:
        _refuse_short(name, header, body)
    columns = zip(header, zip(*(row.cells for row in body), strict=True), strict=True)
    kept = [(title, cells) for title, cells in columns if title or any(cells)]
    for title, cells in kept:
        if not title and not header[-1] and cells == kept[-1][1] and _is_spill(cells):
            row = next(row.number for row, cell in zip(body, cells, strict=True) if cell)
            phrase = Phrase(
                "Row {row} has more cells than the header. Name the column, or look for a stray "
                "separator.",
                {"row": row},
            )
            raise InputError(phrase, name)
    lines = np.array([row.number for row in body])
    return build_table(name, [title for title, _ in kept], [cells for _, cells in kept], lines)


def _refuse_short(name: str, header: tuple[str, ...], body: list[Row]) -> None:
    width = max(place for place, title in enumerate(header, start=1) if title)
    for row in body:
        if row.written is not None and row.written < width:
            phrase = Phrase(
                "Row {row} is short: it has {cells} of the header's {width} cells. Add the missing "
                "ones, even if they are empty.",
                {"row": row.number, "cells": row.written, "width": width},
            )
            raise InputError(phrase, name)


def _gives_units(row: Row, below: list[Row]) -> bool:
    """Various words above columns of numbers. One word throughout, as "н/а", is a student."""
    columns = zip(row.cells, *(each.cells for each in below), strict=True)
    words = {
        word
        for word, *cells in columns
        if any(cells) and all(_NUMERAL.fullmatch(cell) or is_empty(cell) for cell in cells)
        if not is_empty(word)
    }
    bracketed = any(word.startswith(("(", "[")) for word in words)
    return (len(words) > 1 or bracketed) and not any(map(_NUMERAL.fullmatch, row.cells))


def _is_spill(cells: tuple[str, ...]) -> bool:
    """Numbers past the header were pushed there; words are notes in the margin."""
    return any(_NUMERAL.fullmatch(cell) for cell in cells)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _matches(row: Row, wanted: set[str]) -> int:
    return len(wanted.intersection(map(fold, row.cells)))


def _find_header(rows: list[Row], wanted: set[str]) -> int:
    """Of the rows that are nearly full, the first with the most of the wanted names."""
    top = rows[:_ROWS_SEARCHED]
    widest = max(map(_filled, top))
    full = [place for place, row in enumerate(top) if _filled(row) > 0.6 * widest]
    return max(full, key=lambda place: _matches(top[place], wanted))


def _seen(word: str, rows: list[Row]) -> bool:
    """A word such as "average" may be a label, and then it begins other rows too."""
    return any(fold(next(filter(None, row.cells))) == word for row in rows)


def _drop_foot(rows: list[Row]) -> None:
    """Drop the totals, and the lone cells that stand below them or below a gap."""
    wide = _filled(rows[0]) > 1
    for place in range(len(rows) - 1, 0, -1):
        row = rows[place]
        first = fold(next(filter(None, row.cells)))
        lone = wide and _filled(row) == 1
        if _SUMMARY.fullmatch(first) and not _seen(first, rows[1:place]):
            del rows[place:]
        elif not lone:
            break
        elif row.number > rows[place - 1].number + 1:
            del rows[place:]
