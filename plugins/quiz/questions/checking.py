"""What a question must be to enter the bank, whether it was typed or imported."""

import re
from dataclasses import replace
from textwrap import shorten

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.questions.foreign_html import plain_text
from esop.plugins.quiz.questions.model import (
    ANY_NUMBER,
    CHOICES,
    NO_TEXT,
    TEXTS,
    Format,
    Kind,
    Option,
    Question,
    Text,
)
from esop.plugins.quiz.questions.pictures import named_in
from esop.plugins.quiz.questions.scoring import WHOLE
from esop.plugins.quiz.questions.typed import read_number

CHARACTERS = 200_000  # of all its texts
NAME_CHARACTERS = 255  # also of a category's path
OPTIONS = 100
POINTS = 1000
SHUFFLED = (Kind.SINGLE, Kind.MULTIPLE, Kind.MATCHING)  # these also have feedback by result


def accept(question: Question) -> Question:
    """The same question in its one stored spelling, or `InputError` with the reason."""
    kind = question.kind
    check_size(question)
    texts = {name: _tidy(getattr(question, name)) for name in TEXTS}
    if not texts["text"]:
        raise InputError(Phrase("The question has no text."))
    if not 0 <= question.points <= POINTS:
        raise InputError(Phrase("The points must be from 0 to {most}.", {"most": POINTS}))
    options = tuple(_accept_option(kind, option) for option in question.options)
    _check_key(kind, options)
    tidied = Question(
        kind,
        _one_line(question.name) or name_from(texts["text"]),
        options=options,
        points=0.0 if kind is Kind.DESCRIPTION else round(question.points, 7),
        category=accept_category(question.category),
        case_sensitive=question.case_sensitive and kind is Kind.SHORT,
        shuffle=question.shuffle or kind not in SHUFFLED,
        pictures={},
        **texts,
    )
    if len(tidied.name) > NAME_CHARACTERS:
        raise _too_long()
    if question.pictures:
        return replace(tidied, pictures=named_in(tidied.texts(), question.pictures))
    return tidied


def check_size(question: Question) -> None:
    if len(question.options) > OPTIONS:
        raise too_many_options()
    size = sum(len(text.source) for text in question.texts())
    if size + sum(len(option.match) for option in question.options) > CHARACTERS:
        raise too_much_text()


def too_many_options() -> InputError:
    return InputError(Phrase("A question holds {most} options at most.", {"most": OPTIONS}))


def too_much_text() -> InputError:
    return InputError(Phrase("A question holds {most} characters at most.", {"most": CHARACTERS}))


def accept_category(path: str) -> str:
    path = "/".join(filter(None, map(_one_line, path.split("/"))))
    if len(path) > NAME_CHARACTERS:
        raise _too_long()
    return path


def accept_number(typed: str) -> str:
    number = read_number(typed)
    if number is None:
        raise InputError(Phrase("“{text}” is not a number.", {"text": typed.strip()[:40]}))
    return str(number) if number else "0"


def name_from(text: Text) -> str:
    words = _one_line(plain_text(Text(text.source[:5000], text.format)))
    return (words if len(words) <= 60 else shorten(words[:80], 60, placeholder="…")) or "?"


def _accept_option(kind: Kind, option: Option) -> Option:
    text, feedback = _tidy(option.text), _tidy(option.feedback)
    if kind is Kind.MATCHING:
        if match := _one_line(option.match):
            return Option(text, match=match)
        raise InputError(Phrase("A pair has no right side."))
    if not text:
        raise InputError(Phrase("An option has no text."))
    if not -1 <= option.share <= 1:
        raise InputError(Phrase("An option's share must be from −100% to 100%."))
    source, tolerance = text.source, "0"
    if kind is Kind.NUMERIC and source != ANY_NUMBER:
        source, tolerance = accept_number(source), accept_number(option.tolerance).lstrip("-")
    if kind in (Kind.SHORT, Kind.NUMERIC):
        text = Text(_one_line(source), Format.PLAIN)
    return Option(text, round(option.share, 7), feedback, tolerance=tolerance)


def _check_key(kind: Kind, options: tuple[Option, ...]) -> None:
    shares = [option.share for option in options]
    if kind is Kind.MATCHING:
        if len({each.match for each in options}) < 2 or not any(each.text for each in options):
            raise InputError(Phrase("Matching needs a pair and at least two right sides."))
    elif kind in CHOICES and len(options) < 2:
        raise InputError(Phrase("A choice needs at least two options."))
    elif kind is Kind.MULTIPLE and (total := sum(s for s in shares if s > 0)):
        if total < WHOLE:
            percent = f"{total * 100:.5g}"
            short = Phrase(
                "The right options add up to {total}%, so nobody could earn full points. "
                "Make it 100%; a third is 33.33333%.",
                {"total": percent},
            )
            raise InputError(short)
    elif kind not in (Kind.ESSAY, Kind.DESCRIPTION) and 1 not in shares:
        raise InputError(Phrase("No answer is marked as fully right."))


def _tidy(text: Text) -> Text:
    return (
        Text(re.sub(r"\r\n?", "\n", text.source).replace("\0", "").strip(), text.format)
        if text
        else NO_TEXT
    )


def _one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


def _too_long() -> InputError:
    return InputError(
        Phrase("A name or a category holds {most} characters at most.", {"most": NAME_CHARACTERS})
    )
