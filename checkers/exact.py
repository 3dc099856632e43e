from esop.checkers.comparing import ACCEPTED, DIFFERENT, NOTHING, common_length
from esop.checkers.tokens import check_tokens
from esop.contracts import Check, Phrase

SPACING = Phrase("The output differs from the answer only in spaces or line ends.")


def check_exact(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept only the same bytes, the last line's end included."""
    if expected == printed:
        return ACCEPTED
    reason = SPACING if check_tokens(expected, printed, tolerance).accepted else DIFFERENT
    place = common_length(expected, printed)
    return Check(False, reason if printed else NOTHING, expected_at=place, printed_at=place)
