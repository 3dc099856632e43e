"""Writing GIFT."""

import json
import re
from collections.abc import Iterator
from typing import Any

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.formats.batch import may_shuffle
from esop.plugins.quiz.formats.gift_reading import EXTRA_TEXTS, EXTRAS, read_gift
from esop.plugins.quiz.formats.moodle import write_category, write_percent
from esop.plugins.quiz.questions.model import ANY_NUMBER, Format, Kind, Option, Question, Text


def write_question(question: Question) -> str:
    """Raises `InputError` if GIFT cannot hold it."""
    if question.pictures:
        raise InputError(Phrase("GIFT cannot hold pictures. Export it as Moodle XML."))
    form = question.text.format
    written = f"::{_escape(question.name)}::[{form}]{_escape(question.text.source)}"
    if question.kind is not Kind.DESCRIPTION:
        general = [f"####{_text(question.feedback, form)}"] if question.feedback else []
        lines = "".join(f"\t{line}\n" for line in (*_answers(question), *general))
        written += f"{{{'#' * (question.kind is Kind.NUMERIC)}\n{lines}}}"
    if extras := _extras(question):
        written = f"{EXTRAS}{json.dumps(extras, ensure_ascii=False)}\n{written}"
    # GIFT has no escape for some signs, such as the arrow in `p->next`.
    if read_gift(write_heading(question.category) + written).questions != [question]:
        raise InputError(Phrase("GIFT would change its meaning. Export it as Moodle XML."))
    return f"{written}\n\n"


def write_heading(category: str) -> str:
    return f"$CATEGORY: {write_category(category)}\n\n"


def notes_on(question: Question) -> Iterator[Phrase]:
    if _extras(question).keys() - {"shuffle"} or not question.shuffle:
        yield Phrase(
            "GIFT has no place for points, letter case, a fixed order, feedback by result or "
            "marking notes. They are in a comment that only ESOP reads; Moodle XML holds them."
        )


def _extras(question: Question) -> dict[str, Any]:
    texts = {name: getattr(question, name) for name in EXTRA_TEXTS}
    extras: dict[str, Any] = {name: [t.source, t.format] for name, t in texts.items() if t}
    if question.points != 1 and question.kind is not Kind.DESCRIPTION:
        extras["points"] = question.points
    if question.case_sensitive:
        extras["case_sensitive"] = True
    if question.shuffle != may_shuffle(question.options):
        extras["shuffle"] = question.shuffle
    return extras


def _answers(question: Question) -> list[str]:
    kind, form, options = question.kind, question.text.format, question.options
    if kind is Kind.TRUE_FALSE:
        wrong, right = sorted(options, key=lambda option: option.share)
        remarks = f"#{_text(wrong.feedback, form)}#{_text(right.feedback, form)}"
        return [right.text.source.upper() + ("" if remarks == "##" else remarks)]
    if kind is Kind.MATCHING:
        return [f"={_text(each.text, form)} -> {_escape(each.match)}" for each in options]
    lines = [_answer(kind, option, form) for option in options]
    if kind is Kind.SINGLE and all(option.share == 1 for option in options):
        lines[-1] = f"~%100%{lines[-1][1:]}"  # with no tilde, it would be a short answer
    if kind is Kind.SHORT and len(lines) == 1 and "->" in lines[0]:
        return [lines[0].removeprefix("=%100%")]  # with no sign, it is not taken for a pair
    return lines


def _answer(kind: Kind, option: Option, form: Format) -> str:
    weight = f"%{write_percent(option.share)}%"
    feedback = f"#{_text(option.feedback, form)}" if option.feedback else ""
    if kind is Kind.NUMERIC:
        if option.text.source == ANY_NUMBER:
            return f"~{weight * bool(option.share)}{feedback or '#'}"
        return f"={weight}{option.text.source}:{option.tolerance}{feedback}"
    if kind is Kind.SHORT:
        return f"={weight}{_text(option.text, Format.PLAIN)}{feedback}"
    sign = "=" if kind is Kind.SINGLE and option.share == 1 else f"~{weight * bool(option.share)}"
    return f"{sign}{_text(option.text, form)}{feedback}"


def _text(text: Text, usual: Format) -> str:
    """A tag also keeps a text's first sign from being read as a tag or a weight."""
    tagged = text and (text.format is not usual or text.source[0] in "[%")
    return (f"[{text.format}]" if tagged else "") + _escape(text.source)


def _escape(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\n", r"\n")
