import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from esop.checkers.comparing import (
    ACCEPTED,
    DIFFERENT,
    NOTHING,
    Item,
    compare_items,
    same_but_for_the_end,
)
from esop.checkers.floats import same_number
from esop.contracts import Check, Phrase

OTHER_NUMBERS = Phrase("The numbers in the output differ from those in the answer.")

_LETTER = rb"A-Za-z_\x80-\xff"
_NUMBER = (
    rb"(?P<number>(?<!\d)[-+]?(?:\d++(?:\.\d++)?|(?<![\w.\x80-\xff])\.\d++)(?:[eE][-+]?\d++)?)"
)
_PLAIN = re.compile(_NUMBER + rb"|[%b][%b\d]*+" % (_LETTER, _LETTER))  # x1 is a label
_GLUED = re.compile(_NUMBER)  # the answer comes right after a prompt: Enter n5
_PROMPTED = re.compile(
    rb"[%b][^\n:=?]{0,120}+[:=?]|%b" % (_LETTER, _PLAIN.pattern)
)  # Give 2 values:


def check_numbers(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the answer's numbers in order, whatever prompts and labels are printed around them.

    A prompt may hold digits of its own, so the output is read in three ways, and any may match.
    """
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    if not any(_numbers(_PLAIN, expected)) and not _ends_with_words(printed, expected):
        return Check(False, DIFFERENT if printed else NOTHING, expected_at=0)
    same = partial(same_number, tolerance=tolerance)

    def check(reading: re.Pattern[bytes]) -> Check:
        pairs = zip_longest(_numbers(_PLAIN, expected), _numbers(reading, printed))
        return compare_items(expected, printed, pairs, same)

    plain = check(_PLAIN)
    if plain.accepted or check(_PROMPTED).accepted or check(_GLUED).accepted:
        return ACCEPTED
    return plain if plain.reason == NOTHING else replace(plain, reason=OTHER_NUMBERS)


def _ends_with_words(printed: bytes, expected: bytes) -> bool:
    """An answer with no number, such as `NO`, must end the output, or any text would pass."""
    words = rb"\s++".join(map(re.escape, expected.split()))
    return bool(re.search(rb"(?<![%b])%b\Z" % (_LETTER, words), printed.rstrip())) or not words


def _numbers(reading: re.Pattern[bytes], text: bytes) -> Iterable[Item]:
    return (found for found in reading.finditer(text) if found["number"])
