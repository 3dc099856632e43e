"""What the checkers share: walking two outputs item by item, and the reasons they give."""

import re
from collections.abc import Callable, Iterable
from itertools import zip_longest

from esop.contracts import Check, Phrase

ACCEPTED = Check(accepted=True)
DIFFERENT = Phrase("The output differs from the answer.")
TOO_SHORT = Phrase("The output ends before the answer does.")
TOO_LONG = Phrase("The output goes on after the answer ends.")
NOTHING = Phrase("The program printed nothing.")

TOKEN = re.compile(rb"\S+")
LARGE = 2 << 20  # bytes; below this, plain Python is done sooner than a compiled scan is loaded

Item = re.Match[bytes]


def compare_items(
    expected: bytes,
    printed: bytes,
    pairs: Iterable[tuple[Item | None, Item | None]],
    same: Callable[[bytes, bytes], bool] = bytes.__eq__,
) -> Check:
    """Reject at the first pair that differs. None stands for the end of a text."""
    for wanted, got in pairs:
        if wanted and got and same(wanted[0], got[0]):
            continue
        reason = DIFFERENT if wanted and got else TOO_LONG if got else TOO_SHORT
        return Check(
            accepted=False,
            reason=reason if got or TOKEN.search(printed) else NOTHING,
            expected_at=wanted.start() if wanted else len(expected.rstrip()),
            printed_at=got.start() if got else len(printed.rstrip()),
        )
    return ACCEPTED


def pair_up(
    pattern: re.Pattern[bytes], expected: bytes, printed: bytes
) -> Iterable[tuple[Item | None, Item | None]]:
    return zip_longest(pattern.finditer(expected), pattern.finditer(printed))


def same_but_for_the_end(expected: bytes, printed: bytes) -> bool:
    """The commonest right output: equal bytes, give or take the last line's end. Copies nothing."""
    size = len(expected) - expected.endswith(b"\n")
    return printed.startswith(memoryview(expected)[:size]) and not TOKEN.search(printed, size)


def common_length(one: bytes, other: bytes) -> int:
    """How many bytes two texts share at their start."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
