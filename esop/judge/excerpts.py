"""Cuts inputs and outputs down to what a page can show."""

import re

from esop.judge.results import Excerpt

_SHOWN = 2000  # bytes
_LEAD = 500  # bytes kept before a difference that lies far in
_DIFFERING = re.compile(rb"\S{1,60}|[ \t]{1,60}|")


def legible(content: bytes) -> str:
    """Valid text without NUL, which PostgreSQL cannot store."""
    return content.decode(errors="replace").replace("\0", "␀")


def excerpt(content: bytes, at: int | None = None) -> Excerpt:
    """The start of a text, or the part round a difference at a byte offset."""
    start = 0 if at is None or at < _SHOWN - _LEAD else _character_start(content, at - _LEAD)
    end = _character_start(content, start + _SHOWN)
    cuts = {"cut_before": start > 0, "cut_after": end < len(content)}
    if at is None:
        return Excerpt(legible(content[:end]), None, **cuts)
    at = max(start, _character_start(content, at))
    differing = _DIFFERING.match(content, at)
    until = max(at, _character_start(content, differing.end() if differing else at))
    before, marked, after = map(legible, (content[start:at], content[at:until], content[until:end]))
    return Excerpt(before + marked + after, (len(before), len(before) + len(marked)), **cuts)


def excerpt_of_end(content: bytes) -> Excerpt:
    """A traceback names its exception last."""
    start = _character_start(content, max(0, len(content) - _SHOWN))
    return Excerpt(legible(content[start:]), cut_before=start > 0)


def _character_start(content: bytes, at: int) -> int:
    for start in range(at, max(at - 4, 0), -1):
        if start >= len(content) or content[start] & 0xC0 != 0x80:
            return start
    return at if at > 3 else 0
