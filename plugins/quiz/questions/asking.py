"""A question as a student may see it, and the way from their form back to an answer.

The browser knows options only by their places on the screen. Their own indexes would tell the
key: authors put the right one first, and a pair's two sides share an index.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from esop.plugins.quiz.questions.model import (
    CHOICES,
    TYPED,
    UNMATCHED,
    Answer,
    Kind,
    Question,
    Text,
)
from esop.plugins.quiz.questions.pictures import named_in


@dataclass(frozen=True)
class Asked:
    """It has no field that could hold a key, a share, feedback or the question's name."""

    kind: Kind
    text: Text
    options: tuple[Text, ...]  # the choices, or the pairs' left sides, as they are shown
    matches: tuple[str, ...]  # the right sides to choose from
    pictures: Mapping[str, str]  # only those that these texts name


def ask(question: Question, seed: int | None) -> Asked:
    """The same seed gives the same order; keep it from the browser. None keeps the author's."""
    options = tuple(question.options[index].text for index in shown_order(question, seed))
    pictures = named_in((question.text, *options), question.pictures)
    matches = tuple(question.options[index].match for index in _match_order(question))
    return Asked(question.kind, question.text, options, matches, pictures)


def read_answer(question: Question, seed: int | None, values: Sequence[str]) -> Answer:
    """From the values of the question's form field: the text typed; the places ticked, from 0;
    or, for each left side as shown, its match's place or "". Other values count as not given."""
    if question.kind in TYPED:
        return Answer(typed="".join(values[:1]).replace("\r\n", "\n").replace("\0", ""))
    order = shown_order(question, seed)
    if question.kind is Kind.MATCHING:
        matches = {str(place): index for place, index in enumerate(_match_order(question))}
        given = dict(zip(order, values, strict=False))
        return Answer(tuple(matches.get(given.get(i, ""), UNMATCHED) for i in sorted(order)))
    return Answer(tuple(sorted(i for place, i in enumerate(order) if str(place) in values)))


def form_values(question: Question, seed: int | None, answer: Answer) -> list[str]:
    """The reverse of `read_answer`, to show a saved answer again."""
    if question.kind in TYPED:
        return [answer.typed]
    order = shown_order(question, seed)
    if question.kind is Kind.MATCHING:
        sides = [question.options[index].match for index in _match_order(question)]
        places = {i: str(sides.index(option.match)) for i, option in enumerate(question.options)}
        given = dict(zip(sorted(order), answer.picked, strict=False))
        return [places.get(given.get(index, UNMATCHED), "") for index in order]
    return [str(place) for place, index in enumerate(order) if index in answer.picked]


def shown_order(question: Question, seed: int | None) -> list[int]:
    """The indexes of the options that a student sees, as they stand on the screen."""
    if question.kind not in (*CHOICES, Kind.MATCHING):
        return []
    order = [index for index, option in enumerate(question.options) if option.text]
    if seed is not None and question.shuffle and question.kind is not Kind.TRUE_FALSE:
        Random(seed).shuffle(order)
    return order


def _match_order(question: Question) -> list[int]:
    """An option for each different right side, in the alphabet's order, which tells nothing."""
    if question.kind is not Kind.MATCHING:
        return []
    sides = [option.match for option in question.options]
    return [sides.index(side) for side in sorted(set(sides), key=lambda s: (s.casefold(), s))]
