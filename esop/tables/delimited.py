"""CSV and TSV, with whichever separator the author's locale gave them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from esop.tables.rows import Flaw, Row, TableError, collect_rows
from esop.tables.text import decode_text

_SEPARATORS = "\t;,"  # the later, the likelier to be mere punctuation
_ROWS_SAMPLED = 200
_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;,]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around text copied from a chat
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports keep Excel off leading zeros
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|meta)", re.IGNORECASE)


def read_delimited(name: str, content: bytes) -> list[Row]:
    try:
        text = _FENCE.sub("", decode_text(content, western=True))
    except UnicodeDecodeError as error:
        raise TableError(name, Flaw.FORMAT) from error
    if content.startswith(_OTHER_FORMATS) or _MARKUP.match(text):
        raise TableError(name, Flaw.FORMAT)
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _choose_separator(text)
    return collect_rows(name, _records(name, text, separator))


def _choose_separator(text: str) -> str:
    """`csv.Sniffer` is misled by a title row, a single column and decimal commas."""
    split = dict.fromkeys(_SEPARATORS, 0)
    for separator in _SEPARATORS:
        with suppress(csv.Error):
            records = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
            for record in islice(records, _ROWS_SAMPLED):
                split[separator] += len(record) > 1
    most = max(split.values())
    return next((each for each in _SEPARATORS if split[each] * 2 > most), ",")


def _records(name: str, text: str, separator: str) -> Iterator[list[str]]:
    # Strict, or one stray quotation mark would swallow the rows below it.
    records = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for record in records:
            yield [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in record]
            done += 1
    except csv.Error as error:
        raise TableError(name, Flaw.QUOTE, done + 1) from error
