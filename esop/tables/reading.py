"""A table as people save it: CSV, TSV or xlsx. The content tells which, never the name."""

from esop.tables.delimited import read_delimited
from esop.tables.rows import USUAL, Flaw, Limits, Row, TableError
from esop.tables.workbooks import read_workbook


def read_sheets(name: str, content: bytes, limits: Limits = USUAL) -> dict[str, list[Row]]:
    """Each visible sheet that holds anything, by its title. A text file's one sheet has none.

    Raises `TableError`, an `InputError` at `name`.
    """
    if len(content) > limits.size:
        raise TableError(name, Flaw.SIZE, limits=limits)
    zipped = content.startswith(b"PK\x03\x04")
    sheets = (
        read_workbook(name, content, limits)
        if zipped
        else {"": read_delimited(name, content, limits)}
    )
    if not any(sheets.values()):
        raise TableError(name, Flaw.EMPTY)
    return {title: rows for title, rows in sheets.items() if rows}


def read_table(name: str, content: bytes, limits: Limits = USUAL) -> list[Row]:
    """The rows of the first sheet that has any, with its title and header rows among them."""
    return next(iter(read_sheets(name, content, limits).values()))
