"""The one rule that makes totals and grades, for the grid, the student's page and the exports.

Points are rounded to hundredths and a percent to tenths, halves upwards. The grade is read from
the rounded percent, so what is shown is what decides: 89.96% is 90.0%, and earns what 90% earns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from enum import IntEnum, auto
from functools import lru_cache

from esop.course.terms import Terms

HUNDREDTH, TENTH, ZERO = Decimal("0.01"), Decimal("0.1"), Decimal(0)


class Timing(IntEnum):
    """Where an assignment stands in one student's calendar."""

    UNRELEASED = auto()
    UNDATED = auto()
    UPCOMING = auto()
    DUE = auto()


@dataclass(frozen=True)
class Column:
    id: int  # the assignment's
    title: str
    outside: bool  # marked elsewhere
    points: Decimal
    weight: Decimal
    day: date  # of its own deadline, or failing that of its opening, in the course's zone
    checkpoint_id: int | None


@dataclass(frozen=True, eq=False)  # equal cells are one object, which hashes quickly
class Cell:
    points: Decimal | None
    released: bool
    counted: bool  # its column's points are part of the student's possible total
    missing: bool  # due, with nothing handed in and no mark
    waiting: bool
    late: bool
    overridden: bool  # a teacher's mark stands in place of the judge's score


@dataclass(frozen=True)
class Step:
    grade: str
    percent: Decimal  # the least that earns it


@dataclass(frozen=True)
class Total:
    earned: Decimal
    possible: Decimal
    percent: Decimal | None  # None while nothing counts
    grade: str | None  # None also in a course that has no scale


def rounded(number: float | Decimal, unit: Decimal = HUNDREDTH) -> Decimal:
    """A float is taken as it prints: 2.675 is 2.675, not the binary fraction just below it."""
    return Decimal(str(number)).quantize(unit, ROUND_HALF_UP)


def timing_of(terms: Terms, now: datetime) -> Timing:
    if now < terms.opens_at:
        return Timing.UNRELEASED
    if terms.deadline is None:
        return Timing.UNDATED
    return Timing.DUE if now > terms.deadline + terms.grace else Timing.UPCOMING


@lru_cache(maxsize=8192)
def cell_of(
    timing: Timing,
    outside: bool,
    score: float | None = None,
    mark: float | None = None,
    waiting: bool = False,
    late: bool = False,
) -> Cell:
    """Work counts once it has points or is due. Undated work counts from its opening, or one
    solved problem of twenty would be 100%. Unreleased work never counts, whatever it holds."""
    points = score if mark is None else mark  # as `Result.points`
    released = timing is not Timing.UNRELEASED
    blank = points is None and not waiting
    return Cell(
        points=None if points is None else rounded(points),
        released=released,
        counted=released and (points is not None or (blank and timing is not Timing.UPCOMING)),
        missing=blank and timing is Timing.DUE,
        waiting=bool(waiting),
        late=bool(late),
        overridden=mark is not None and not outside,
    )


def total_of(columns: Sequence[Column], cells: Sequence[Cell], scale: Sequence[Step]) -> Total:
    """`cells` are one student's, one for each column. `scale` has its highest grade first."""
    earned = possible = ZERO
    for column, cell in zip(columns, cells, strict=True):
        if cell.counted:
            possible += column.points * column.weight
            if cell.points:
                earned += cell.points * column.weight
    earned, possible = rounded(earned), rounded(possible)
    if not possible:
        return Total(earned, possible, None, None)
    percent = rounded(100 * earned / possible, TENTH)
    grade = next((step.grade for step in scale if percent >= step.percent), None)
    return Total(earned, possible, percent, grade)
