"""Read the text files that people bring."""

from esop.tables.text import decode_text

__all__ = ["decode_text"]
