"""What a typed text or number means."""

import re
import unicodedata
from decimal import Context, Decimal

NUMBER_CHARACTERS = 100
EXACT = Context(prec=2500)  # holds the sum of any two numbers that `read_number` gives

_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
_SIGNS = str.maketrans(",−–—е", ".---e")  # the last is the Russian letter
_QUOTES = str.maketrans("‘’“”„«»", '\'\'"""""')  # as phones and Word put them


def read_number(typed: str) -> Decimal | None:
    """A comma is a decimal point, and a space may part thousands. None if it is no number."""
    text = _THOUSANDS.sub("", " ".join(typed.split())).lower().translate(_SIGNS)
    text = re.sub(r"^([+-]) ", r"\1", text)
    return Decimal(text) if len(text) <= NUMBER_CHARACTERS and _NUMBER.fullmatch(text) else None


def fits(pattern: str, typed: str, *, case_sensitive: bool) -> bool:
    r"""In the pattern, * stands for any characters and \* for a star."""
    text = _fold(typed, case_sensitive)
    parts = re.split(r"(?<!\\)\*", _fold(pattern, case_sensitive))
    first, *rest = (part.replace(r"\*", "*") for part in parts)
    if not rest:
        return text == first
    *middle, last = rest
    start = len(first)
    for part in middle:  # the earliest place is always the best, so nothing is tried twice
        if (found := text.find(part, start)) < 0:
            return False
        start = found + len(part)
    return text.startswith(first) and text[start:].endswith(last)


def _fold(text: str, case_sensitive: bool) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split()).translate(_QUOTES)
    text = text.replace("ё", "е").replace("Ё", "Е")
    return text if case_sensitive else text.casefold()
