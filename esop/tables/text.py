"""Bytes into text."""

import chardet

# Windows-1252 is left out: with it, a mostly Latin file with a few Russian words is misread.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866")


def decode_text(content: bytes) -> str:
    """Return the text with `\\n` line ends. Raises UnicodeDecodeError if it is not text."""
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="cp1251",
    )
    return content.decode(found["encoding"] or "utf-8").replace("\r\n", "\n").replace("\r", "\n")
