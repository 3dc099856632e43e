"""Accept any two different items whose prices add up to the card's value.

Called as `check INPUT OUTPUT ANSWER`. Exit 0 accepts and exit 1 rejects; exit 3 means that the
teacher's answer is wrong. Comments quote nothing from the test, as it may be hidden.
"""

import re
import sys
from pathlib import Path

ACCEPTED, REJECTED, JUDGE_ERROR = 0, 1, 3
NO_PAIR = [b"-1"]
ITEM_NUMBER = re.compile(rb"[0-9]{1,9}")  # bounded, since int() refuses very long numbers


def check(test: bytes, printed: bytes, answer: bytes) -> tuple[int, str]:
    """Return the exit status and a comment. Whatever was printed, this never raises."""
    count, value, *prices = map(int, test.split())
    pair_exists = answer.split() != NO_PAIR
    tokens = printed.split(maxsplit=2)
    if tokens == NO_PAIR:
        return (REJECTED, "a suitable pair exists") if pair_exists else (ACCEPTED, "")
    if len(tokens) != 2 or not all(ITEM_NUMBER.fullmatch(token) for token in tokens):
        return REJECTED, "expected two item numbers, or -1"
    first, second = map(int, tokens)
    if not (1 <= first <= count and 1 <= second <= count):
        return REJECTED, "items are numbered from 1 to n"
    if first == second:
        return REJECTED, "the two items must be different"
    if prices[first - 1] + prices[second - 1] != value:
        return REJECTED, "the two prices do not add up to s"
    if not pair_exists:
        return JUDGE_ERROR, "the teacher's answer is -1, but the printed pair fits"
    return ACCEPTED, ""


if __name__ == "__main__":
    status, comment = check(*(Path(name).read_bytes() for name in sys.argv[1:4]))
    if comment:
        print(comment)
    sys.exit(status)
