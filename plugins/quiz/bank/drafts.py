"""A question as it stands in the editor, where a share may be left for us to work out."""

from dataclasses import dataclass, field, replace

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.formats.moodle import read_percent, write_percent
from esop.plugins.quiz.questions.checking import SHUFFLED, accept_number
from esop.plugins.quiz.questions.model import (
    CHOICES,
    FALSE,
    NO_TEXT,
    TRUE,
    Kind,
    Option,
    Question,
    Text,
)


@dataclass(frozen=True)
class Row:
    text: Text = NO_TEXT
    right: bool = False
    percent: str = ""
    feedback: Text = NO_TEXT
    match: str = ""
    tolerance: str = ""

    def __bool__(self) -> bool:
        typed = (self.text.source, self.feedback.source, self.match, self.percent, self.tolerance)
        return bool("".join(typed).strip())


@dataclass(frozen=True)
class Draft:
    question: Question  # all but its options and points
    rows: list[Row] = field(default_factory=list)
    points: str = "1"


def draft_of(question: Question) -> Draft:
    least = 0 if question.kind is Kind.MULTIPLE else 0.9999999
    rows = [
        Row(
            o.text,
            o.share > least,
            "",
            o.feedback,
            o.match,
            "" if o.tolerance == "0" else o.tolerance,
        )
        for o in question.options
    ]
    if question.kind is Kind.SINGLE:  # one button is on; other right options show their 100%
        first = [row.right for row in rows].index(True)
        rows = [replace(row, right=place == first) for place, row in enumerate(rows)]
    usual = _usual_shares(question.kind, rows)
    rows = [
        row if option.share == share else replace(row, percent=write_percent(option.share))
        for row, option, share in zip(rows, question.options, usual, strict=True)
    ]
    points = f"{question.points:.7f}".rstrip("0").rstrip(".")
    return Draft(question, rows, "1" if question.kind is Kind.DESCRIPTION else points)


def question_of(draft: Draft) -> Question:
    """It still has to be accepted. Raises `InputError` for a number that cannot be read."""
    question, rows = draft.question, [row for row in draft.rows if row]
    kind = question.kind
    if kind in (Kind.ESSAY, Kind.DESCRIPTION):
        rows = []
    elif kind is Kind.TRUE_FALSE:
        two = (*draft.rows, Row(), Row())
        rows = [replace(row, text=text) for row, text in zip(two, (TRUE, FALSE), strict=False)]
    options = tuple(
        Option(
            row.text,
            _share(kind, row, usual),
            row.feedback,
            row.match,
            row.tolerance.strip() or "0",
        )
        for row, usual in zip(rows, _usual_shares(kind, rows), strict=True)
    )
    if kind not in SHUFFLED:  # what was typed before the kind was changed
        question = replace(question, if_right=NO_TEXT, if_partly_right=NO_TEXT, if_wrong=NO_TEXT)
    return replace(question, options=options, points=float(accept_number(draft.points)))


def _usual_shares(kind: Kind, rows: list[Row]) -> list[float]:
    if kind is Kind.MULTIPLE:  # so that ticking everything earns nothing
        rights = sum(row.right for row in rows)
        return [round(1 / rights if r.right else -1 / (len(rows) - rights), 7) for r in rows]
    return [float(row.right if kind in CHOICES else kind is not Kind.MATCHING) for row in rows]


def _share(kind: Kind, row: Row, usual: float) -> float:
    if not row.percent.strip() or kind is Kind.MATCHING:
        return usual
    share = read_percent(row.percent.strip().removesuffix("%"))
    if kind in CHOICES and row.right != (share > 0) and (row.right or kind is Kind.MULTIPLE):
        raise InputError(Phrase("An option's share disagrees with its tick. Clear the share."))
    return share
