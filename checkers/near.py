"""The compiled scan of the `floats` checker. It passes over what is surely right, and no more."""

import numpy as np
from numba import njit

from esop.checkers.squeeze import is_space

_POWERS = 10.0 ** np.arange(-300, 301)
_MOST_DIGITS = 18  # more could overflow, and cannot change a float
_READING_ERROR = 1e-14  # relative: more than `_read` can be off by
_MINUS, _PLUS, _POINT, _ZERO, _NINE, _E = b"-+.09e"
_SPACE = 32


@njit(forceinline=True)
def _byte(text: bytes, at: int) -> int:
    """A space past the end. The unsigned index spares a check for a negative one."""
    return text[np.uint64(at)] if at < len(text) else _SPACE


@njit(forceinline=True)
def _token_start(text: bytes, at: int) -> int:
    while at < len(text) and is_space(_byte(text, at)):
        at += 1
    return at


@njit(forceinline=True)
def _digits(text: bytes, at: int, value: int, room: int) -> tuple[int, int, int]:
    """Append up to `room` digits to a value. Return it, how many it took, and where all end."""
    first = at
    while _ZERO <= _byte(text, at) <= _NINE:
        if at - first < room:
            value = value * 10 + (_byte(text, at) - _ZERO)
        at += 1
    return value, min(at - first, room), at


@njit(forceinline=True)
def _read(text: bytes, at: int) -> tuple[float, bool, int]:
    """An ordinary number's rough value, else NaN; whether it is a bare integer; and its end."""
    negative = _byte(text, at) == _MINUS
    first = at + negative
    value, taken, at = _digits(text, first, 0, _MOST_DIGITS)
    ordinary = 0 < at - first == taken
    whole, power = is_space(_byte(text, at)), 0
    if _byte(text, at) == _POINT:
        first = at + 1
        value, taken, at = _digits(text, first, value, _MOST_DIGITS - taken)
        power = -taken
        ordinary &= at - first == taken or value >= 10**15  # zeros did not use the room up
    if _byte(text, at) | 32 == _E:
        sign = _byte(text, at + 1)
        first = at + 1 + (sign in (_MINUS, _PLUS))
        exponent, taken, at = _digits(text, first, 0, 3)
        ordinary &= 0 < at - first == taken
        power += -exponent if sign == _MINUS else exponent
    if not (ordinary and is_space(_byte(text, at)) and abs(power) <= 250):
        return np.nan, False, at
    return (1 - 2 * negative) * value * _POWERS[power + 300], whole, at


# It allocates nothing, so it need not count references, which would take 2/3 of its time.
@njit(cache=True, nogil=True, _nrt=False)  # type: ignore[call-overload,untyped-decorator]
def skip_near_tokens(
    expected: bytes, printed: bytes, here: int, there: int, tolerance: float
) -> tuple[int, int]:
    """Return where the next pair of tokens starts that is neither equal nor clearly near."""
    while True:
        here, there = _token_start(expected, here), _token_start(printed, there)
        if here == len(expected) or there == len(printed):
            return here, there
        answer, whole_answer, here_end = _read(expected, here)
        value, whole_value, there_end = _read(printed, there)
        room = tolerance * max(1.0, abs(answer)) - 2 * _READING_ERROR * abs(answer)
        if (whole_answer and whole_value) or not abs(value - answer) <= room:
            here_end, there_end = here, there
            while not (is_space(_byte(expected, here_end)) and is_space(_byte(printed, there_end))):
                if _byte(expected, here_end) != _byte(printed, there_end):
                    return here, there
                here_end, there_end = here_end + 1, there_end + 1
        here, there = here_end, there_end
