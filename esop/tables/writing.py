"""CSV that Excel opens as it was meant. Text stays text, and memory does not grow."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from io import StringIO
from itertools import chain

Value = str | int | Decimal | None
CHUNK_BYTES = 1 << 14

CONTROLS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@]")
_SAFE_INTEGER = re.compile(r"[1-9][0-9]{0,10}")  # a longer one is shown as 1E+11
_NUMBER_OR_DATE = re.compile(r"[0-9][0-9 .,:/%Ee+-]{0,200}")


@dataclass(frozen=True)
class Dialect:
    """Excel reads a CSV file by its computer's regional settings."""

    separator: str
    decimal_mark: str


ENGLISH, RUSSIAN = Dialect(",", "."), Dialect(";", ",")


def write_csv(
    header: Sequence[str], rows: Iterable[Sequence[Value]], dialect: Dialect
) -> Iterator[bytes]:
    buffer = StringIO()
    buffer.write("\ufeff")  # without it Excel takes the text for the system's code page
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
    text = CONTROLS.sub(" ", value)
    if _FORMULA.match(text):
        return f"'{text}"
    if _NUMBER_OR_DATE.fullmatch(text) and not _SAFE_INTEGER.fullmatch(text):
        return f'="{text}"'  # or 007 would become 7, and the group 11-2 a day in February
    # In a file opened with the other separator, a cell would start after this one.
    return re.sub(r'([,;][\s"]*)(?=[=+\-@])', r"\1'", text)
