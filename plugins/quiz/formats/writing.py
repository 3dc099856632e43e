"""Questions into a file, with what could not go in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.formats import gift_writing, xml_writing
from esop.plugins.quiz.formats.batch import Remark
from esop.plugins.quiz.questions.cautions import outside_code
from esop.plugins.quiz.questions.model import Format, Question

_INLINE_FORMULA = re.compile(r"(?<![$\\])\$[^\s$][^$]*(?<![\s$])\$(?!\$)")
# The only shares that Moodle takes without being told to round.
_MOODLE_SHARES = {
    round(share, 4)
    for share in (
        *(n / 10 for n in range(11)),
        *(1 / n for n in range(2, 10)),
        0.05,
        0.75,
        2 / 3,
        5 / 6,
    )
}


class Target(StrEnum):
    XML = "xml"
    GIFT = "gift"


@dataclass(frozen=True)
class Written:
    content: bytes
    count: int
    skipped: list[Remark]
    notes: list[Remark]


def write_questions(
    target: Target, questions: Iterable[Question], pictures: Mapping[str, bytes]
) -> Written:
    """`pictures` has their contents by digest."""
    gift = target is Target.GIFT
    heading = gift_writing.write_heading if gift else xml_writing.write_heading
    parts, skipped, notes, category = [], [], list[Remark](), ""
    for question in questions:
        try:
            if gift:
                part = gift_writing.write_question(question)
            else:
                part = xml_writing.write_question(question, pictures)
        except InputError as error:
            skipped.append(Remark(question.name, error.phrase))
            continue
        parts.append(part if question.category == category else heading(question.category) + part)
        category = question.category
        reasons = (*(gift_writing.notes_on(question) if gift else ()), *_in_moodle(question))
        notes.extend(Remark(question.name, reason) for reason in reasons)
    text = "".join(parts if gift else (xml_writing.START, *parts, xml_writing.END))
    return Written(text.encode(), len(parts), skipped, notes)


def _in_moodle(question: Question) -> Iterator[Phrase]:
    if any(round(abs(option.share), 4) not in _MOODLE_SHARES for option in question.options):
        yield Phrase("Moodle has a fixed list of shares. Tell its import to take the nearest.")
    texts = (t for t in question.texts() if t.format is Format.MARKDOWN and "$" in t.source)
    if any(_INLINE_FORMULA.search(outside_code(text)) for text in texts):
        yield Phrase("Moodle draws a formula between double dollars, but not between single ones.")
