"""Read the text files and tables that people bring."""

from esop.tables.reading import read_sheets, read_table
from esop.tables.rows import LARGE, Flaw, Row, TableError, tidy
from esop.tables.text import decode_text

__all__ = ["LARGE", "Flaw", "Row", "TableError", "decode_text", "read_sheets", "read_table", "tidy"]
