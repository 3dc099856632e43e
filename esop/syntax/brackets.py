"""Which bracket closes which."""

from collections.abc import Iterable, Mapping, Sequence

CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}
_BRACKETS = frozenset({*CLOSERS, *CLOSERS.values()})


def pair_brackets(texts: Sequence[str]) -> list[int]:
    marks = [(at, text) for at, text in enumerate(texts) if text in _BRACKETS]
    return pair(marks, CLOSERS, len(texts))


def pair(marks: Iterable[tuple[int, str]], closers: Mapping[str, str], count: int) -> list[int]:
    """The partner of each of `count` tokens. One that has none is its own.

    `marks` are the positions and texts of those that open or close. Pairs never cross.
    """
    partners = list(range(count))
    unclosed: list[tuple[int, str]] = []
    awaited = dict.fromkeys(closers.values(), 0)
    for at, text in marks:
        if closer := closers.get(text):
            unclosed.append((at, closer))
            awaited[closer] += 1
        elif awaited[text]:
            while closer != text:
                opener, closer = unclosed.pop()
                awaited[closer] -= 1
            partners[at], partners[opener] = opener, at
    return partners


def find_stop(texts: Sequence[str], partners: Sequence[int], at: int, stops: frozenset[str]) -> int:
    """The next of `stops` from `at` on, or else the end of its brackets or of the file."""
    while at < len(partners) and texts[at] not in stops and partners[at] >= at:
        at = partners[at] + 1
    return at


def statement_ends(
    texts: Sequence[str], partners: Sequence[int], stops: frozenset[str]
) -> list[int]:
    """The token before `find_stop`, for every token at once."""
    ends = [len(texts) - 1] * (len(texts) + 1)
    for at in range(len(texts) - 1, -1, -1):
        partner = partners[at]
        ends[at] = at - 1 if partner < at or texts[at] in stops else ends[partner + 1]
    return ends


def padded(texts: Sequence[str]) -> list[str]:
    """With empty texts at the end, so that looking a few tokens past either end finds nothing."""
    return [*texts, "", "", "", ""]
