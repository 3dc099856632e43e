"""What a target column holds: grades in order, named classes, or an average."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning import Column, Floats, Ints, Table, make_table, require_rows

MOST_CLASSES = 40
_MOST_GRADES = 24  # more whole numbers than these, or half as many fractions, are an average
_UNGRADED = re.compile(
    r"н|н[/\\.] ?а|н/я|неявка|не явил(ся|ась)|не ?аттестован[а]?|нет оценки|осв|absent|abs|ungraded"
)
_LADDERS = [  # each rung is one grade's spellings, from the lowest
    [
        "неуд|неудовл|неудовлетворительно",
        "уд|удовл|удовлетворительно",
        "хор|хорошо",
        "отл|отлично",
    ],
    ["f", "fx", "e|е", "d", "c|с", "b|в", "a|а"],  # Russians type these in either alphabet
    ["fail", "poor", "satisfactory|fair|sufficient|pass", "good", "very good|merit", "excellent"],
    ["fail", "pass", "merit", "distinction"],
    ["very low", "low|l", "medium|middle|average|m", "high|h", "very high"],
    ["низкий", "средний", "высокий"],
    ["незачет|не зачет|не зачтено", "зачет|зачтено"],
]
_SIGNS = {"--": -0.3, "-": -0.2, "": 0.0, "+": 0.2, "++": 0.3}
_SIGNED = re.compile(r"(.*?) ?(--|-|\+\+|\+|)")
_RANGE = re.compile(r"(\d+(?:\.\d+)?)(?: ?(?:[-–]|\.\.) ?\d+(?:\.\d+)?)?")


class Kind(StrEnum):
    GRADES = "grades"
    CLASSES = "classes"
    AVERAGE = "average"


@dataclass(frozen=True)
class Scale:
    target: str
    kind: Kind
    grades: tuple[str, ...]  # as the table spells them, from the lowest
    numbers: Floats  # of the grades; empty unless every one is a number

    @property
    def is_ranked(self) -> bool:
        """The order of two grades tells nothing."""
        return self.kind is Kind.GRADES and len(self.grades) > 2

    def value(self, place: int) -> str | float:
        """A grade as JSON has it."""
        if not len(self.numbers):
            return self.grades[place]
        number = float(self.numbers[place])
        return int(number) if number.is_integer() else number


def read_scale(table: Table, target: str, order: Sequence[str] = ()) -> tuple[Scale, Ints]:
    """Also each row's place on the scale; -1 where it has no grade, as with "н/а"."""
    column = table.column(target)
    labels = ["" if _UNGRADED.fullmatch(label) else label for label in column.labels()]
    spelled = dict(zip(labels[::-1], column.cells()[::-1], strict=True))
    spelled.pop("", None)
    values = dict(zip(labels, column.numbers.tolist(), strict=True))
    # Yes and no are read as 1 and 0, but are given back as they were written.
    numbers = {k: values[k] for k in spelled if values[k] == values[k] and not spelled[k].isalpha()}
    ranks = _follow(table, spelled, order) if order else _rank(spelled, numbers)
    if ranks is None and _is_numbers(column, numbers, spelled):
        table.numbers(target)  # refuses a mistyped one
        ranks = numbers
    levels = sorted(spelled) if ranks is None else sorted(ranks, key=ranks.__getitem__)
    places = {level: place for place, level in enumerate(levels)}
    rows = np.array([places.get(label, -1) for label in labels])
    require_rows(table, column.name, int((rows >= 0).sum()))

    amounts = np.array([numbers[k] for k in levels] if numbers.keys() >= set(levels) else [])
    kind = Kind.CLASSES if ranks is None else Kind.GRADES
    if not order and len(amounts) > _MOST_GRADES / (2 if (amounts % 1).any() else 1):
        kind = Kind.AVERAGE
    scale = Scale(column.name, kind, tuple(spelled[level] for level in levels), amounts)
    _check(table, scale)
    return scale, rows


def _is_numbers(column: Column, numbers: dict[str, float], spelled: dict[str, str]) -> bool:
    """Numbers, with a stray word here and there. A common word is a class of its own."""
    words = [label for label in column.labels() if label in spelled and label not in numbers]
    return len(numbers) > 1 and len(words) <= max(2, len(column.codes) / 20)


def _rank(spelled: dict[str, str], numbers: dict[str, float]) -> dict[str, float] | None:
    """The order of grades such as "хорошо", "B+", "4-" or "10-11", if all are of one sort."""
    if len(numbers) == len(spelled):
        return None
    signed = {label: found.groups() for label in spelled if (found := _SIGNED.fullmatch(label))}
    for ladder in _LADDERS:
        rungs = {word: place for place, words in enumerate(ladder) for word in words.split("|")}
        if all(word in rungs for word, _ in signed.values()):
            return {label: rungs[word] + _SIGNS[sign] for label, (word, sign) in signed.items()}
    starts = {
        label: float(found[1]) + _SIGNS[sign]
        for label, (word, sign) in signed.items()
        if (found := _RANGE.fullmatch(word))
    }
    return starts if len(starts) == len(spelled) else None


def _follow(table: Table, spelled: dict[str, str], order: Sequence[str]) -> dict[str, float]:
    told = make_table({"order": [grade.strip() for grade in order]}).column("order").labels()
    for label, text in spelled.items():
        if label not in told:
            phrase = Phrase("The order of the grades lacks “{grade}”.", {"grade": text[:40]})
            raise InputError(phrase, table.name)
    return {label: told.index(label) for label in spelled}


def _check(table: Table, scale: Scale) -> None:
    if len(scale.grades) == 1:
        phrase = Phrase(
            "Every “{name}” is “{grade}”, so there is nothing to learn. Add other grades.",
            {"name": scale.target, "grade": scale.grades[0][:40]},
        )
        raise InputError(phrase, table.name)
    if scale.kind is not Kind.AVERAGE and len(scale.grades) > MOST_CLASSES:
        phrase = Phrase(
            "“{name}” has {count} different values, and at most {most} can be told apart. "
            "Choose the column with the grades.",
            {"name": scale.target, "count": len(scale.grades), "most": MOST_CLASSES},
        )
        raise InputError(phrase, table.name)
