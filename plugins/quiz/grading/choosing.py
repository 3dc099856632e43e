"""A teacher chooses how a quiz is graded."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import pairwise

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Cause, Change, read_number
from esop.kit.course import CourseCopy, Database, Person
from esop.plugins.quiz.grading import schemes
from esop.plugins.quiz.grading.schemes import Step
from esop.plugins.quiz.grading.tables import Example, Method, Scheme
from esop.plugins.quiz.grading.training import TRAIN
from esop.plugins.quiz.setting.access import quiz_to_change
from esop.plugins.quiz.taking.scores import rescore
from esop.tables import tidy

MARK_CHARACTERS = 20


@dataclass(frozen=True)
class Choice:
    method: Method
    rows: Sequence[tuple[str, str, str]]  # as typed: a mark, its threshold and its worth
    required: Collection[int] = ()


def choose_scheme(
    db: Database, quiz_id: int, viewer: Person, choice: Choice, now: datetime
) -> None:
    """Every attempt is graded anew. The examples are kept, whatever the method."""
    with db.writing() as session:
        _, issued = quiz_to_change(session, quiz_id, viewer, now)
        scheme = schemes.scheme_of(session, quiz_id)
        scheme.method = choice.method
        if choice.method is not Method.POINTS:
            steps = _read_steps(choice)
            if [step.mark for step in steps] != [step.mark for step in schemes.steps_of(scheme)]:
                scheme.model = None
            scheme.steps = [vars(step) for step in steps]
            scheme.required = sorted(schemes.columns_of(session, quiz_id).keys() & choice.required)
        session.add(scheme)
        session.flush()
        if choice.method is Method.NETWORK:
            TRAIN.ask(session, issued.course.id, quiz_id)
        rescore(session, quiz_id, change=Change(viewer.id, now, Cause.TERMS))


def copy_schemes(copier: CourseCopy, questions: Mapping[int, int]) -> None:
    """`questions` gives each old question's copy."""
    twins = {schemes.DRAWN: schemes.DRAWN, **questions}
    for old_id, new_id in copier.assignments.items():
        for scheme in copier.rows(Scheme, quiz_id=old_id):
            required, columns = (
                [twins[n] for n in ids] for ids in (scheme.required, scheme.columns)
            )
            copier.copy(scheme, quiz_id=new_id, required=required, columns=columns)
            for example in copier.rows(Example, quiz_id=old_id):
                shares = {str(twins[int(n)]): share for n, share in example.shares.items()}
                copier.copy(example, quiz_id=new_id, shares=shares)


def _read_steps(choice: Choice) -> list[Step]:
    rows = [(tidy(mark), *rest) for mark, *rest in choice.rows if mark.strip() or any(rest)]
    if not all(0 < len(mark) <= MARK_CHARACTERS for mark, *_ in rows):
        limit = {"limit": MARK_CHARACTERS}
        raise InputError(Phrase("Give each mark a name of 1 to {limit} characters.", limit))
    rows.sort(key=lambda row: _percent(row[2]))
    if choice.method is Method.NETWORK:  # it hides the thresholds, so any that rise will do
        starts = [_percent(start) if start.strip().isdecimal() else -1 for _, start, _ in rows]
        if starts[:1] != [0] or any(low >= high for low, high in pairwise(starts)):
            starts = [round(100 * place / len(rows), 2) for place in range(len(rows))]
    else:
        starts = [_percent(start) for _, start, _ in rows]
    steps = [Step(row[0], start, _percent(row[2])) for row, start in zip(rows, starts, strict=True)]
    if len({step.worth for step in steps}) < len(steps) or starts != sorted(starts):
        raise InputError(Phrase("A higher mark must be worth more points than a lower one."))
    schemes.scale_of(steps)
    return steps


def _percent(typed: str) -> float:
    return float(read_number(typed.strip().removesuffix("%"), Decimal(100)))
