import re
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from esop.checkers.comparing import (
    ACCEPTED,
    DIFFERENT,
    LARGE,
    NOTHING,
    compare_items,
    same_but_for_the_end,
)
from esop.checkers.floats import same_number
from esop.contracts import Check, Phrase

OTHER_NUMBERS = Phrase("The numbers in the output differ from those in the answer.")

_LETTER = rb"A-Za-z_\x80-\xff"
_NUMBER = rb"(?:\d++(?:\.\d++)?|(?<![%b.])\.\d++)(?:[eE][-+]?\d++)?" % _LETTER
_GLUED = re.compile(rb"(?<!\d)[-+]?" + _NUMBER)  # the answer comes right after a prompt: Enter n5
_PLAIN = re.compile(rb"(?<!\d)(?:[-+]|(?<![%b]))%b" % (_LETTER, _NUMBER))  # x1 is a label
_PROMPT = re.compile(rb"[%b][^\n:=?]*+([:=?])?" % _LETTER)  # Enter 2 numbers:


def check_numbers(expected: bytes, printed: bytes, tolerance: float) -> Check:
    """Accept the answer's numbers in order, whatever prompts and labels are printed around them.

    A prompt may hold digits of its own, so the output is read in three ways, and any may match.
    """
    if same_but_for_the_end(expected, printed):
        return ACCEPTED
    if not _PLAIN.search(expected) and not _ends_with_words(printed, expected):
        return Check(False, DIFFERENT if printed else NOTHING, expected_at=0)
    same = partial(same_number, tolerance=tolerance)

    def check(reading: re.Pattern[bytes], text: bytes) -> Check:
        pairs = zip_longest(_PLAIN.finditer(expected), reading.finditer(text))
        return compare_items(expected, text, pairs, same)

    plain = check(_PLAIN, printed)
    if plain.accepted or check(_GLUED, printed).accepted:
        return ACCEPTED
    if len(printed) < LARGE and check(_PLAIN, _without_prompts(printed)).accepted:
        return ACCEPTED
    return plain if plain.reason == NOTHING else replace(plain, reason=OTHER_NUMBERS)


def _ends_with_words(printed: bytes, expected: bytes) -> bool:
    """An answer with no number, such as `NO`, must end the output, or any text would pass."""
    words = rb"\s++".join(map(re.escape, expected.split()))
    return bool(re.search(rb"(?<![%b])%b\Z" % (_LETTER, words), printed.rstrip())) or not words


def _without_prompts(printed: bytes) -> bytes:
    return _PROMPT.sub(lambda words: b" " if words[1] else words[0], printed)
