"""A question, an answer to it, and their JSON forms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

ANY_NUMBER = "*"  # as a numeric option: every number that no earlier option takes
UNMATCHED = -1


class Kind(StrEnum):
    SINGLE = "single"
    MULTIPLE = "multiple"
    TRUE_FALSE = "true_false"
    SHORT = "short"
    NUMERIC = "numeric"
    MATCHING = "matching"
    ESSAY = "essay"
    DESCRIPTION = "description"  # only a text to read: it takes no answer and has no points


CHOICES = (Kind.SINGLE, Kind.MULTIPLE, Kind.TRUE_FALSE)
TYPED = (Kind.SHORT, Kind.NUMERIC, Kind.ESSAY)


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"
    PLAIN = "plain"
    MOODLE = "moodle"  # HTML in which a new line is a line break; GIFT's default


@dataclass(frozen=True)
class Text:
    source: str = ""
    format: Format = Format.MARKDOWN

    def __post_init__(self) -> None:
        if not self.source:  # all empty texts are equal
            object.__setattr__(self, "format", Format.MARKDOWN)

    def __bool__(self) -> bool:
        return bool(self.source)


NO_TEXT = Text()
TRUE, FALSE = Text("true", Format.PLAIN), Text("false", Format.PLAIN)


@dataclass(frozen=True)
class Option:
    """By the question's kind, `text` is: a choice; TRUE in the first and FALSE in the second; an
    accepted text, where * stands for anything; a number; or a pair's left side, which is empty
    if `match` is only there to mislead."""

    text: Text
    share: float = 0.0  # of the question's points, from -1 to 1; matching does not use it
    feedback: Text = NO_TEXT
    match: str = ""  # a pair's right side
    tolerance: str = "0"  # of a number, either way, in decimal


@dataclass(frozen=True)
class Question:
    kind: Kind
    name: str  # for staff only
    text: Text
    options: tuple[Option, ...] = ()
    points: float = 1.0
    category: str = ""  # a path, as "Loops/While"
    feedback: Text = NO_TEXT  # whatever the answer
    if_right: Text = NO_TEXT
    if_partly_right: Text = NO_TEXT
    if_wrong: Text = NO_TEXT
    guidance: Text = NO_TEXT  # for whoever marks an essay
    case_sensitive: bool = False
    shuffle: bool = True  # False where the options' order matters: "both of the above"
    pictures: Mapping[str, str] = field(default_factory=dict)  # a file's name to its digest

    def texts(self) -> Iterator[Text]:
        yield from (getattr(self, name) for name in TEXTS)
        for option in self.options:
            yield from (option.text, option.feedback)


TEXTS = ("text", "feedback", "if_right", "if_partly_right", "if_wrong", "guidance")


@dataclass(frozen=True)
class Answer:
    """`picked` holds indexes into the question's own options, however they were shuffled.

    For matching it has one for each option with a left side, in order: the option whose `match`
    was chosen for it, or UNMATCHED.
    """

    picked: tuple[int, ...] = ()
    typed: str = ""

    def __bool__(self) -> bool:
        return bool(self.typed.strip()) or any(index != UNMATCHED for index in self.picked)


def question_to_json(question: Question) -> dict[str, Any]:
    options = [_flatten(option) for option in question.options]
    return _flatten(question) | {"options": options, "pictures": dict(question.pictures)}


def question_from_json(stored: Mapping[str, Any]) -> Question:
    options = tuple(Option(**_with_texts(each, "text", "feedback")) for each in stored["options"])
    kind = Kind(stored["kind"])
    return Question(**_with_texts({**stored, "kind": kind, "options": options}, *TEXTS))


def answer_to_json(answer: Answer) -> dict[str, Any]:
    return {"picked": list(answer.picked), "typed": answer.typed}


def answer_from_json(stored: Mapping[str, Any]) -> Answer:
    return Answer(tuple(stored.get("picked", ())), stored.get("typed", ""))


def _flatten(part: Question | Option) -> dict[str, Any]:
    return {
        name: [value.source, value.format] if isinstance(value, Text) else value
        for name, value in vars(part).items()
        if value is not NO_TEXT or name == "text"
    }


def _with_texts(stored: Mapping[str, Any], *names: str) -> dict[str, Any]:
    texts = (name for name in names if name in stored)
    return {**stored, **{name: Text(stored[name][0], Format(stored[name][1])) for name in texts}}
