from esop.checkers.comparing import (
    ACCEPTED,
    DIFFERENT,
    LARGE,
    TOKEN,
    compare_items,
    pair_up,
    same_but_for_the_end,
)
from esop.contracts import Check


def check_tokens(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the same tokens in the same order, however they are spaced."""
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    if min(len(expected), len(printed)) >= LARGE:
        from esop.checkers.squeeze import same_tokens

        return ACCEPTED if same_tokens(expected, printed) else Check(False, DIFFERENT)
    if max(len(expected), len(printed)) < 2 * LARGE and expected.split() == printed.split():
        return ACCEPTED
    return compare_items(expected, printed, pair_up(TOKEN, expected, printed))
