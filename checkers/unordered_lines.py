import re
from collections import Counter

from esop.checkers.comparing import ACCEPTED, NOTHING, TOKEN, same_but_for_the_end
from esop.contracts import Check, Phrase

EXTRA = Phrase("The output has a line that the answer does not have, or has it too often.")
MISSING = Phrase("A line of the answer is missing from the output.")
_LINE = re.compile(rb"^[^\n]*\S", re.MULTILINE)  # without the spaces at its end


def check_unordered_lines(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the same lines, each as often, in any order. Empty lines do not count."""
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    left = Counter(_LINE.findall(expected))
    for line in _LINE.finditer(printed):
        if not left[line[0]]:
            return Check(False, EXTRA, printed_at=line.start())
        left[line[0]] -= 1
    if not left.total():
        return ACCEPTED
    missing = next(line for line in _LINE.finditer(expected) if left[line[0]])
    return Check(False, MISSING if TOKEN.search(printed) else NOTHING, expected_at=missing.start())
