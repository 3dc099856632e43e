"""Why a student is at risk, or is not: the facts of their marks that the forecast weighs most."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from esop.contracts import Phrase
from esop.plugins.risk.cohorts import Cohort

_MOST = 3
_NOTABLE = 0.15  # of the scale


def reasons_for(cohort: Cohort) -> list[list[Phrase]]:
    """For each student, the weightiest first."""
    handed_in = cohort.marks[cohort.marks > cohort.scale.bottom]
    usual = float(np.median(handed_in)) if handed_in.size else cohort.scale.bottom
    rows = zip(cohort.marks.tolist(), cohort.gone[:, -1].tolist(), strict=True)
    return [list(islice(_reasons(cohort, *row, usual), _MOST)) for row in rows]


def _reasons(cohort: Cohort, row: list[float], gone: bool, usual: float) -> Iterator[Phrase]:
    named = [pair for pair in zip(cohort.checkpoints, row, strict=True) if pair[1] == pair[1]]
    if not named:
        yield Phrase("No marks yet, so this is the class's average risk.")
        return
    scale, (name, last), marks = cohort.scale, named[-1], [mark for _, mark in named]
    notable, mean = _NOTABLE * (scale.top - scale.bottom), sum(marks) / len(marks)
    failures = sum(mark < scale.pass_mark for mark in marks)
    if gone:
        yield Phrase("No marks after “{name}”: may have left.", {"name": name})
    if last <= 0 < scale.pass_mark:
        yield Phrase("Earned nothing at “{name}”.", {"name": name})
    elif last < scale.pass_mark:
        yield Phrase("Failed “{name}” with {mark}.", {"name": name, "mark": _short(last)})
    if failures > (last < scale.pass_mark):
        counted = {"failed": failures, "all": len(marks)}
        yield Phrase("Checkpoints failed: {failed} of {all}.", counted)
    if len(marks) > 1 and (before := sum(marks[:-1]) / (len(marks) - 1)) - last > notable:
        fall = {"before": _short(before), "last": _short(last)}
        yield Phrase("Fell from an average of {before} to {last}.", fall)
    average = {"mean": _short(mean), "usual": _short(usual)}
    if mean < usual - notable:
        yield Phrase("Averages {mean}, where the class usually gets {usual}.", average)
    elif not failures and mean < scale.pass_mark + notable:
        yield Phrase("Averages {mean}, close to the pass mark.", average)
    elif not failures:
        yield Phrase("Passed every checkpoint, with an average of {mean}.", average)
    if row[0] != row[0]:
        yield Phrase("Has marks only from “{name}” on.", {"name": named[0][0]})


def _short(mark: float) -> float:
    """Rounded down, so that a failing mark never reads as the pass mark."""
    parts = 1 if mark >= 20 else 10 if mark >= 1 else 100
    rounded = math.floor(mark * parts + 1e-9) / parts
    return int(rounded) if rounded.is_integer() else rounded
