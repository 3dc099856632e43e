"""What a cell means beside its key: options, a number or a text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from esop.contracts import InputError, Phrase
from esop.learning import fold
from esop.plugins.quiz.questions.typed import EXACT, read_number

ANY = "any"  # in place of a list of options: no answer is unknown

_LATIN, _RUSSIAN, _DIGITS = "ABCDEFGH", "АБВГДЕЖЗ", "1234567890"
_BY_LOOK = str.maketrans("АВЕКМНОРСТХ", "ABEKMHOPCTX")
_BETWEEN = re.compile(r"[\s,;.+()]")
_RANGE = re.compile(r"(\w)[-–](\w)")
_TRUTH = {
    **dict.fromkeys(("true", "yes", "истина", "да", "верно"), "true"),
    **dict.fromkeys(("false", "no", "ложь", "нет", "неверно"), "false"),
}


@dataclass(frozen=True)
class Reading:
    """How one question's cells are read."""

    key: tuple[str, ...]  # any of these is right
    options: str = ""  # a character each; none if the answer is a number or a text

    def label(self, cell: str) -> str | None:
        """The cell as it is compared and shown. None if it is no option."""
        if not self.options:
            return _as_typed(cell)
        known = {_signs(option): option for option in self.options}
        picked = [known.get(sign, "") for sign in _signs(cell)]
        if not all(picked) or len(set(picked)) < len(picked):
            return None
        # A key such as "CAB" asks for an order; in "AC" it does not matter.
        if all(self._in_order(each) for each in self.key):
            picked.sort(key=self.options.index)
        return "".join(picked)

    @property
    def right(self) -> tuple[str, ...]:
        return tuple(self.label(each) or "" for each in self.key)

    def _in_order(self, key: str) -> bool:
        return list(_signs(key)) == sorted(_signs(key), key=_signs(self.options).find)


def plan_readings(
    keys: Sequence[str], answers: Sequence[Mapping[str, int]], options: str = ""
) -> list[Reading]:
    """`answers` count each question's filled cells. Unless `options` are stated, they are letters
    up to H or З, or digits in a test that is answered with single digits throughout."""
    split = [tuple(filter(None, map(str.strip, key.split("|")))) or (key,) for key in keys]
    if fold(options) == ANY:
        return [Reading(key) for key in split]
    if options:
        stated = _spell_out(options)
        return [Reading(key, stated if _within(key, stated) else "") for key in split]
    pairs = list(zip(split, answers, strict=True))
    lettered = [_within(key, _LATIN + _RUSSIAN) and _mostly_letters(key, n) for key, n in pairs]
    letters = _alphabet([pair for pair, yes in zip(pairs, lettered, strict=True) if yes])
    digits = _DIGITS if _by_digits(pairs) else ""
    return [
        Reading(key, letters if yes and _within(key, letters) else "" if yes else digits)
        for key, yes in zip(split, lettered, strict=True)
    ]


def _signs(text: str) -> str:
    """Its letters as they look, so that a Russian С is a Latin C."""
    whole = re.sub(r"^(\d)[.,]0+$", r"\1", text)  # a spreadsheet's 3.0
    return _BETWEEN.sub("", fold(whole)).upper().translate(_BY_LOOK)


def _as_typed(cell: str) -> str:
    if (number := read_number(cell)) is not None:
        return f"{EXACT.plus(number).normalize(EXACT):f}"
    return _TRUTH.get(text := fold(cell) or cell, text)


def _within(key: Sequence[str], options: str) -> bool:
    """Each of the key's answers is some of these options, none of them twice."""
    return all(
        signs and len(set(signs)) == len(signs) and set(signs) <= set(_signs(options))
        for signs in map(_signs, key)
    ) and not any(fold(each) in _TRUTH for each in key)


def _mostly_letters(key: Sequence[str], counts: Mapping[str, int]) -> bool:
    """So that the key "C" among "Java" and "Python" is a text."""
    words = [n for cell, n in counts.items() if not _within([cell], _LATIN + _RUSSIAN)]
    if max(len(_signs(each)) for each in key) > 1:  # "face" is a word if any answer is one
        return not any(len(cell) > 2 and not _within([cell], _LATIN + _RUSSIAN) for cell in counts)
    longer = sum(n for cell, n in counts.items() if len(_signs(cell)) > 1)
    return min(sum(words), longer) * 3 <= max(sum(counts.values()), 3)


def _alphabet(pairs: Sequence[tuple[Sequence[str], Mapping[str, int]]]) -> str:
    """The key tells, unless it has only Russian letters that look Latin."""
    key = set("".join(each for key, _ in pairs for each in key).upper())
    russian, latin = (
        set(_signs(ours)) - set(_signs(theirs))
        for ours, theirs in ((_RUSSIAN, _LATIN), (_LATIN, _RUSSIAN))
    )
    if key & russian:
        return _RUSSIAN
    if key & {*latin, "B", "С"}:
        return _LATIN
    used: Counter[str] = Counter()
    for _, counts in pairs:
        used.update(sign for cell in counts for sign in _signs(cell))
    return _RUSSIAN if sum(used[s] for s in russian) > sum(used[s] for s in latin) else _LATIN


def _by_digits(pairs: Sequence[tuple[Sequence[str], Mapping[str, int]]]) -> bool:
    def is_digit(cell: str) -> bool:
        return len(label := _as_typed(cell)) == 1 and label in _DIGITS

    if not all(is_digit(each) for key, _ in pairs for each in key):
        return False
    others = sum(n for _, counts in pairs for cell, n in counts.items() if not is_digit(cell))
    return others <= max(1, 0.02 * sum(sum(counts.values()) for _, counts in pairs))


def _spell_out(options: str) -> str:
    def spread(found: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(found[1]), min(ord(found[2]), ord(found[1]) + 40) + 1)))

    signs = _BETWEEN.sub("", _RANGE.sub(spread, options[:200].upper()))
    if len(signs) < 2 or not signs.isalnum() or len(set(_signs(signs))) < len(signs):
        raise InputError(Phrase("List the options as in A-D, 1-5 or АБВГ, or write “any”."))
    return signs
