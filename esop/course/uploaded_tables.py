"""Reading a table that a teacher sent, with refusals that a page can translate."""

from esop.contracts import InputError, Phrase
from esop.tables import Flaw, Row, TableError, read_sheets
from esop.tables.rows import MAX_COLUMNS, MAX_ROWS


def open_sheets(name: str, content: bytes) -> dict[str, list[Row]]:
    """As `read_sheets`, but raises `InputError`."""
    try:
        return read_sheets(name, content)
    except TableError as error:
        raise InputError(_advice(error), name) from error


def _advice(error: TableError) -> Phrase:
    row = {"row": error.row or 0}
    return {
        Flaw.FORMAT: Phrase(
            "This file cannot be read as a table. Save it from Excel as .xlsx or CSV, "
            "without a password."
        ),
        Flaw.EMPTY: Phrase("The table is empty."),
        Flaw.SIZE: Phrase(
            "The table is too large. Keep only what is needed, within {rows} rows and "
            "{columns} columns.",
            {"rows": MAX_ROWS, "columns": MAX_COLUMNS},
        ),
        Flaw.QUOTE: Phrase("Row {row} has a stray quotation mark. Remove it or close it.", row),
        Flaw.FORMULA: Phrase(
            "Row {row} has a formula with no saved value. Open the file in Excel and save it.", row
        ),
    }[error.flaw]
