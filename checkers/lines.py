import re
from dataclasses import replace

from esop.checkers.comparing import (
    ACCEPTED,
    common_length,
    compare_items,
    pair_up,
    same_but_for_the_end,
)
from esop.contracts import Check

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def check_lines(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the same lines, whatever spaces end a line and whatever empty lines end the text."""
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    pairs = pair_up(_LINE, expected.rstrip(), printed.rstrip())
    check = compare_items(
        expected, printed, pairs, lambda one, other: one.rstrip() == other.rstrip()
    )
    if check.expected_at is None or check.printed_at is None:
        return check
    into_line = common_length(expected[check.expected_at :], printed[check.printed_at :])
    return replace(
        check, expected_at=check.expected_at + into_line, printed_at=check.printed_at + into_line
    )
