"""What a table is read into, whatever its format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from esop.contracts import InputError, Phrase

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it, from 1
    cells: tuple[str, ...]  # tidied; all rows of a sheet have as many
    written: int | None = field(default=None, compare=False)  # its cells in a text file


@dataclass(frozen=True)
class Limits:
    size: int  # in bytes: of a file, and of a workbook once it is unpacked
    rows: int
    columns: int
    cells: int


USUAL = Limits(32 << 20, 20_000, 500, 1_000_000)  # a roster, a gradebook
LARGE = Limits(128 << 20, 500_000, 500, 12_000_000)  # data to learn from


class Flaw(Enum):
    FORMAT = auto()
    EMPTY = auto()
    SIZE = auto()
    QUOTE = auto()
    FORMULA = auto()


class TableError(InputError):
    def __init__(
        self, name: str, flaw: Flaw, row: int | None = None, *, limits: Limits = USUAL
    ) -> None:
        place = {"row": row or 0}
        advice = {
            Flaw.FORMAT: Phrase(
                "This file cannot be read as a table. Save it from Excel as .xlsx or CSV, "
                "without a password."
            ),
            Flaw.EMPTY: Phrase("The table is empty."),
            Flaw.SIZE: Phrase(
                "The table is too large. Keep only what is needed, within {rows} rows, "
                "{columns} columns and {cells} cells.",
                {"rows": limits.rows, "columns": limits.columns, "cells": limits.cells},
            ),
            Flaw.QUOTE: Phrase(
                "Row {row} has a stray quotation mark. Remove it or close it.", place
            ),
            Flaw.FORMULA: Phrase(
                "Row {row} has a formula with no saved value. Open the file in Excel and save it.",
                place,
            ),
        }
        super().__init__(advice[flaw], name)
        self.flaw = flaw
        self.row = row


def tidy(text: str) -> str:
    """One line as the eye reads it: single spaces, whole letters, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def collect_rows(
    name: str, records: Iterable[Iterable[str]], limits: Limits, *, counted: bool = False
) -> list[Row]:
    """Number the records, leave out the empty ones, and make the rest equally wide.

    They are `counted` in a format that writes empty cells too.
    """
    kept, written, width = {}, {}, 0
    tidied = lru_cache(4096)(tidy)  # most cells repeat, and then share one string
    for number, record in enumerate(records, start=1):
        cells = list(map(tidied, record))
        if counted and cells:
            written[number] = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept[number], width = cells, max(width, len(cells))
        if len(kept) > limits.rows or width > limits.columns or len(kept) * width > limits.cells:
            raise TableError(name, Flaw.SIZE, limits=limits)
    return [
        Row(number, (*cells, *[""] * (width - len(cells))), written.get(number))
        for number, cells in kept.items()
    ]
