import math
import re
from collections.abc import Iterator
from functools import partial

from esop.checkers.comparing import (
    ACCEPTED,
    LARGE,
    TOKEN,
    Item,
    compare_items,
    pair_up,
    same_but_for_the_end,
)
from esop.contracts import Check

_INTEGER = re.compile(rb"[-+]?\d+")
_REAL = re.compile(rb"[-+]?(?:(?:\d++(?:\.\d*+|,\d++)?|\.\d++)(?:e[-+]?\d++)?|inf(?:inity)?)", re.I)
_ROUNDING = 1 + 1e-9  # so that 0.31 is within 0.01 of 0.3, as it is on paper


def check_floats(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the same tokens, where numbers may differ by the absolute or relative tolerance."""
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    if min(len(expected), len(printed)) < LARGE:
        pairs = pair_up(TOKEN, expected, printed)
    else:
        pairs = _doubtful_pairs(expected, printed, tolerance)
    return compare_items(expected, printed, pairs, partial(same_number, tolerance=tolerance))


def same_number(wanted: bytes, got: bytes, tolerance: float) -> bool:
    """Two integers must be equal, and never pass through a float. Other words must match."""
    if wanted == got:
        return True
    if _INTEGER.fullmatch(wanted) and _INTEGER.fullmatch(got):
        return _plain_integer(wanted) == _plain_integer(got)
    if not (_REAL.fullmatch(wanted) and _REAL.fullmatch(got)):
        return False
    answer, value = float(wanted.replace(b",", b".")), float(got.replace(b",", b"."))
    if math.isinf(answer):  # 1e999 is too large for a float, but it is not infinity
        return value == answer and wanted[-1:].isalpha() and got[-1:].isalpha()
    return abs(value - answer) <= tolerance * max(1, abs(answer)) * _ROUNDING


def _plain_integer(token: bytes) -> bytes:
    digits = token.lstrip(b"+-").lstrip(b"0")
    return b"-" + digits if digits and token.startswith(b"-") else digits


def _doubtful_pairs(
    expected: bytes, printed: bytes, tolerance: float
) -> Iterator[tuple[Item | None, Item | None]]:
    from esop.checkers.near import skip_near_tokens

    here = there = 0
    while True:
        here, there = skip_near_tokens(expected, printed, here, there, float(tolerance))
        wanted, got = TOKEN.search(expected, here), TOKEN.search(printed, there)
        if wanted or got:
            yield wanted, got
        if not (wanted and got):
            return
        here, there = wanted.end(), got.end()
