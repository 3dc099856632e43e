"""What a table is read into, whatever its format."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

MAX_BYTES = 32 << 20  # of a file, and of a workbook once it is unpacked
MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it, from 1
    cells: tuple[str, ...]  # tidied; all rows of a sheet have as many


class Flaw(StrEnum):
    FORMAT = "it is not CSV, TSV or xlsx"
    EMPTY = "it is empty"
    SIZE = "it is too large"
    QUOTE = "a quotation mark is out of place"
    FORMULA = "a formula has no saved value"


class TableError(ValueError):
    def __init__(self, name: str, flaw: Flaw, row: int | None = None) -> None:
        super().__init__(f"{name}, row {row}: {flaw}" if row else f"{name}: {flaw}")
        self.flaw = flaw
        self.row = row


def tidy(text: str) -> str:
    """One line as the eye reads it: single spaces, whole letters, nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def collect_rows(name: str, records: Iterable[Iterable[str]]) -> list[Row]:
    """Number the records, leave out the empty ones, and make the rest equally wide."""
    kept, width = {}, 0
    for number, record in enumerate(records, start=1):
        cells = [cell and tidy(cell) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept[number], width = cells, max(width, len(cells))
        if len(kept) > MAX_ROWS or width > MAX_COLUMNS or len(kept) * width > MAX_CELLS:
            raise TableError(name, Flaw.SIZE)
    return [Row(number, (*cells, *[""] * (width - len(cells)))) for number, cells in kept.items()]
