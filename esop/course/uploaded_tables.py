"""Reading a table that a teacher sent."""

from esop.tables import read_sheets as open_sheets

__all__ = ["open_sheets"]
