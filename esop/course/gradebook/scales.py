"""The scale that turns a percent into a grade."""

from collections.abc import Sequence
from decimal import Decimal

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_to_change
from esop.course.database import Database
from esop.course.gradebook.totals import TENTH, Step
from esop.course.gradebook.typed import plain, read_title
from esop.course.tables import Role
from esop.course.tables.gradebook import ScaleStep

MAX_STEPS = 20
GRADE_CHARACTERS = 30


def _scale(*steps: tuple[str, int]) -> tuple[Step, ...]:
    return tuple(Step(grade, Decimal(percent)) for grade, percent in steps)


TWO_TO_FIVE = _scale(("5", 90), ("4", 75), ("3", 60), ("2", 0))
LETTERS = _scale(("A", 90), ("B", 80), ("C", 70), ("D", 60), ("F", 0))

_STEPS = (
    select(ScaleStep.grade, ScaleStep.permille)
    .where(col(ScaleStep.course_id) == bindparam("course"))
    .order_by(col(ScaleStep.permille).desc())
)


def load_scale(session: Session, course_id: int) -> tuple[Step, ...]:
    """The highest grade first."""
    rows = session.connection().execute(_STEPS, {"course": course_id})
    return tuple(Step(grade, permille * TENTH) for grade, permille in rows)


def set_scale(db: Database, course_id: int, viewer: Person, steps: Sequence[Step]) -> None:
    """Replace the scale. The steps may come in any order; with none, percents stand alone."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        _check(steps)
        session.exec(delete(ScaleStep).where(col(ScaleStep.course_id) == course_id))
        for step in steps:
            grade = read_title(step.grade, GRADE_CHARACTERS)
            permille = int(step.percent / TENTH)
            session.add(ScaleStep(course_id=course_id, permille=permille, grade=grade))


def _check(steps: Sequence[Step]) -> None:
    if len(steps) > MAX_STEPS:
        raise InputError(Phrase("A scale may have {limit} grades at most.", {"limit": MAX_STEPS}))
    percents = [step.percent for step in steps]
    for percent in percents:
        if not 0 <= percent <= 100 or percent % TENTH:
            raise InputError(Phrase("A grade starts from 0% to 100%, with one decimal at most."))
        if percents.count(percent) > 1:
            twice = {"percent": plain(percent)}
            raise InputError(Phrase("Two grades start from {percent}%. Change one.", twice))
    if steps and min(percents):
        raise InputError(Phrase("Start the lowest grade from 0%, so that every total has a grade."))
