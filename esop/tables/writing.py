"""Tables that Excel opens as they were meant. Text stays text, and memory does not grow."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import StringIO
from itertools import chain
from tempfile import TemporaryFile
from typing import Any

Value = str | int | Decimal | None
CHUNK_BYTES = 1 << 16

_CONTROLS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@]")
_SAFE_INTEGER = re.compile(r"[1-9][0-9]{0,10}")  # a longer one is shown as 1E+11
_NUMBER_OR_DATE = re.compile(r"[0-9][0-9 .,:/%Ee+-]{0,200}")
_NOT_IN_SHEET_TITLES = re.compile(r"[\[\]:*?/\\']")


@dataclass(frozen=True)
class Dialect:
    """Excel reads a CSV file by its computer's regional settings."""

    separator: str
    decimal_mark: str


ENGLISH, RUSSIAN = Dialect(",", "."), Dialect(";", ",")


def write_csv(
    header: Sequence[str], rows: Iterable[Sequence[Value]], dialect: Dialect
) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it Excel takes the text for the system's code page
    buffer = StringIO()
    writer = csv.writer(buffer, delimiter=dialect.separator)
    for row in chain([header], rows):
        writer.writerow([_field(value, dialect) for value in row])
        if buffer.tell() >= CHUNK_BYTES:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def _field(value: Value, dialect: Dialect) -> str | int | None:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}".replace(".", dialect.decimal_mark)
    if not isinstance(value, str):
        return value
    text = _CONTROLS.sub(" ", value)
    if _FORMULA.match(text):
        return f"'{text}"
    if _NUMBER_OR_DATE.fullmatch(text) and not _SAFE_INTEGER.fullmatch(text):
        return f'="{text}"'  # or 007 would become 7, and the group 11-2 a day in February
    # In a file opened with the other separator, a cell would start after this one.
    return re.sub(r'([,;][\s"]*)(?=[=+\-@])', r"\1'", text)


def write_xlsx(
    title: str, header: Sequence[str], rows: Iterable[Sequence[Value]]
) -> Iterator[bytes]:
    """One sheet, whose header and first column stay in view. It is put together on the disk."""
    from openpyxl import Workbook  # slow to import, and judging never needs it
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(_NOT_IN_SHEET_TITLES.sub(" ", _CONTROLS.sub(" ", title))[:31])
    sheet.freeze_panes = "B2"
    for number in range(1, len(header) + 1):
        sheet.column_dimensions[get_column_letter(number)].width = 36 if number == 1 else 14

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, _CONTROLS.sub(" ", text))
        cell.data_type, cell.number_format = "s", "@"  # openpyxl takes =… for a formula
        return cell

    headings = [text_cell(text) for text in header]
    for cell in headings:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    sheet.append(headings)
    for row in rows:
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    with TemporaryFile() as file:
        book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(CHUNK_BYTES), b"")
