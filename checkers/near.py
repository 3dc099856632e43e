"""The compiled scan of the `floats` checker. It passes over what is surely right, and no more."""

import numpy as np
from numba import njit

from esop.checkers.squeeze import is_space

_POWERS = 10.0 ** np.arange(-300, 301)
_FULL = 10**17  # further digits cannot change a float, and would overflow
_READING_ERROR = 1e-14  # relative: more than `_read` can be off by
_MINUS, _PLUS, _POINT, _ZERO, _NINE, _E = b"-+.09e"


@njit(forceinline=True)
def _token(text: bytes, at: int) -> tuple[int, int]:
    while at < len(text) and is_space(text[at]):
        at += 1
    end = at
    while end < len(text) and not is_space(text[end]):
        end += 1
    return at, end


@njit(forceinline=True)
def _digits(text: bytes, at: int, end: int, value: int) -> tuple[int, int, int]:
    """Append digits to a value. Return it, how many were left off, and where they end."""
    left_off = 0
    while at < end and _ZERO <= text[at] <= _NINE:
        if value < _FULL:
            value = value * 10 + (text[at] - _ZERO)
        else:
            left_off += 1
        at += 1
    return value, left_off, at


@njit(forceinline=True)
def _read(text: bytes, at: int, end: int) -> tuple[float, bool]:
    """Return an ordinary number's rough value, else NaN, and whether it is a bare integer."""
    sign = -1.0 if text[at] == _MINUS else 1.0
    first = at + (text[at] == _MINUS)
    value, power, at = _digits(text, first, end, 0)
    if at == first:
        return np.nan, False
    whole = at == end
    if at < end and text[at] == _POINT:
        first = at + 1
        value, left_off, at = _digits(text, first, end, value)
        power -= at - first - left_off
    if at + 1 < end and text[at] | 32 == _E:
        negative = text[at + 1] == _MINUS
        first = at + 1 + (negative or text[at + 1] == _PLUS)
        exponent, _, at = _digits(text, first, end, 0)
        if at == first:
            return np.nan, False
        power += -exponent if negative else exponent
    if at < end or abs(power) > 250:
        return np.nan, False
    return sign * value * _POWERS[power + 300], whole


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
