"""What a cell means: a number however it is spelled, a label, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable

_NOTHING = frozenset(
    {"", "-", "--", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "null", "\\n", "н/д", "#н/д"}
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")
_SIMPLE = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?")
_SPACED = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(?!\d)") for mark in ".,"}
_FRACTION = re.compile(r"[-+]?[\d.,]*([.,])\d+(e[-+]?\d+)?")
_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "истина", "да"), 1.0),
    **dict.fromkeys(("false", "no", "ложь", "нет"), 0.0),
}
_LARGEST = 1e100  # its square must be a number too


def fold(text: str) -> str:
    """A name or a label without what people vary: letter case, ё, gaps and a last full stop."""
    return " ".join(_plain(text).replace("ё", "е").replace("_", " ").split()).removesuffix(".")


def is_empty(text: str) -> bool:
    return text.casefold() in _NOTHING


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The marks that surely stand before a fraction somewhere: 1,5 tells, and 1,500 does not."""
    marks: set[str] = set()
    for text in texts:
        news = any(mark in text for mark in {",", "."} - marks)
        if news and (found := _FRACTION.fullmatch(bare := _bare(text))):
            mark = found[1]
            if bare.count(mark) == 1 and not _GROUPED[mark].fullmatch(bare):
                marks.add(mark)
    return marks


def is_ambiguous(text: str) -> bool:
    """Such as 1,500, in a table that shows no decimal mark."""
    return text.count(",") == 1 and bool(_GROUPED[","].fullmatch(_bare(text)))


def parse_number(text: str, marks: set[str]) -> float:
    """NaN if it is no number. `marks` are the decimal marks in use around it."""
    if not marks - {"."} and _SIMPLE.fullmatch(text):
        return float(text)
    bare = _bare(text)
    for mark, other in (",.", ".,"):
        if mark in bare and (grouped := _GROUPED[mark].match(bare)):
            rest = bare[grouped.end() :]
            if rest.startswith(other) or (not rest and (marks == {other} or bare.count(mark) > 1)):
                bare = bare.replace(mark, "")
                break
    bare = bare.replace(",", ".")
    if not _NUMBER.fullmatch(bare):
        return _YES_OR_NO.get(bare, math.nan)
    return number if abs(number := float(bare)) < _LARGEST else math.nan


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _bare(text: str) -> str:
    bare = _plain(text).replace("−", "-").replace("–", "-").removeprefix("'")
    return _SPACED.sub("", bare.removesuffix("%").rstrip())
