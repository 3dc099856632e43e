"""What a file of questions holds, and what of it cannot be carried over."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from esop.contracts import Phrase
from esop.plugins.quiz.questions.cautions import cautions
from esop.plugins.quiz.questions.checking import accept
from esop.plugins.quiz.questions.model import Option, Question

QUESTIONS = 20_000  # in one file, with those that are skipped

_REFERS_TO_OTHERS = re.compile(
    r"(?i)\b(?:all|none|both|any) of the above|выше ?(?:перечисл|указ|назв)|\bперечисленн\w+ выше"
    r"|^(?:both |верн[оы] |и )?[a-dа-г] (?:and|и) [a-dа-г]\W*$"
)


@dataclass(frozen=True)
class Remark:
    name: str
    reason: Phrase
    line: int | None = None


@dataclass
class Batch:
    questions: list[Question] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)  # on what is carried over, but not wholly
    pictures: dict[str, bytes] = field(default_factory=dict)  # by digest

    def add(self, question: Question, line: int, notes: Iterable[Phrase] = ()) -> None:
        """Raises `InputError` if the question is unfit."""
        question = accept(question)
        self.questions.append(question)
        reasons = {str(reason): reason for reason in (*notes, *cautions(question))}
        self.notes.extend(Remark(question.name, reason, line) for reason in reasons.values())
        self._count()

    def skip(self, name: str, reason: Phrase, line: int) -> None:
        self.skipped.append(Remark(name, reason, line))
        self._count()

    def _count(self) -> None:
        if len(self.questions) + len(self.skipped) > QUESTIONS:
            raise Overfull


class Overfull(Exception):
    """The file has more than QUESTIONS."""


def may_shuffle(options: Iterable[Option]) -> bool:
    """For the formats that do not say: not if an option speaks of the others."""
    return not any(_REFERS_TO_OTHERS.search(option.text.source.strip()) for option in options)
