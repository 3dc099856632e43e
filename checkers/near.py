"""The compiled scan of the `floats` checker. It passes over what is surely right, and no more."""

import numpy as np
from numba import njit

from esop.checkers.squeeze import is_space

_POWERS = 10.0 ** np.arange(-300, 301)
_READING_ERROR = 1e-14  # relative: more than `_read` can be off by


@njit(inline="always")
def _token(text: bytes, at: int) -> tuple[int, int]:
    while at < len(text) and is_space(text[at]):
        at += 1
    end = at
    while end < len(text) and not is_space(text[end]):
        end += 1
    return at, end


@njit(inline="always")
def _digits(text: bytes, at: int, end: int, value: float) -> tuple[float, int]:
    while at < end and 48 <= text[at] <= 57:
        value = value * 10 + (text[at] - 48)
        at += 1
    return value, at


@njit(inline="always")
def _read(text: bytes, at: int, end: int) -> tuple[float, bool]:
    """Return an ordinary number's rough value, else NaN, and whether it is a bare integer."""
    sign = -1.0 if text[at] == 45 else 1.0
    first = at + (text[at] == 45)
    value, at = _digits(text, first, end, 0.0)
    if at == first or end - first > 40:
        return np.nan, False
    if at == end:
        return sign * value, True
    power = 0.0
    if text[at] == 46:
        point = at + 1
        value, at = _digits(text, point, end, value)
        power = point - at
    if at + 1 < end and text[at] | 32 == 101:
        negative = text[at + 1] == 45
        first = at + 1 + (negative or text[at + 1] == 43)
        exponent, at = _digits(text, first, end, 0.0)
        power += 999 if at == first else -exponent if negative else exponent
    if at < end or abs(power) > 250:
        return np.nan, False
    return sign * value * _POWERS[int(power) + 300], False


@njit(cache=True, nogil=True)
def skip_near_tokens(
    expected: bytes, printed: bytes, here: int, there: int, tolerance: float
) -> tuple[int, int]:
    """Return where the next pair of tokens starts that is neither equal nor clearly near."""
    while True:
        here, here_end = _token(expected, here)
        there, there_end = _token(printed, there)
        size = here_end - here
        if size == 0 or there == there_end:
            return here, there
        shared = 0
        if size == there_end - there:
            while shared < size and expected[here + shared] == printed[there + shared]:
                shared += 1
        if shared < size:
            answer, whole_answer = _read(expected, here, here_end)
            value, whole_value = _read(printed, there, there_end)
            room = tolerance * max(1.0, abs(answer)) - 2 * _READING_ERROR * abs(answer)
            if (whole_answer and whole_value) or not abs(value - answer) <= room:
                return here, there
        here, there = here_end, there_end
