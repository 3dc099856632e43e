"""Whether a past cohort of a course had the same checkpoints as the present one."""

import re
from collections.abc import Sequence

import numpy as np

from esop.learning import Floats, fold
from esop.plugins.risk.cohorts import Cohort

ALIKE = 0.4  # below this likeness, the checkpoints are taken to have changed
_USUAL_GAP = 0.065  # between two years' margins, at which the likeness is a half


def likenesses(cohort: Cohort, history: Sequence[Cohort]) -> list[float]:
    """Past cohorts of different lengths cannot both have had this one's checkpoints."""
    found = [(_likeness(cohort, past), len(past.checkpoints)) for past in history]
    _, length = max(found, default=(0, 0))
    return [like if theirs == length else 0.0 for like, theirs in found]


def _likeness(cohort: Cohort, past: Cohort) -> float:
    """From 0 to 1. The same work gives marks of the same mean and spread, year after year.

    Names must agree too, apart from their digits, which may be dates.
    """
    count = len(cohort.checkpoints)
    names = zip(cohort.checkpoints + cohort.upcoming[:1], past.checkpoints, strict=False)
    renamed = any(_letters(ours) != _letters(theirs) for ours, theirs in names)
    if past.course != cohort.course or len(past.checkpoints) <= count or renamed:
        return 0.0
    (ours, our_noise), (theirs, their_noise) = _profile(cohort, count), _profile(past, count)
    gap = ((ours - theirs) ** 2).mean() / (_USUAL_GAP**2 + 2 * (our_noise + their_noise))
    return float(1 / (1 + gap**4))


def _letters(name: str) -> str:
    return re.sub(r"[\W\d]", "", fold(name))


def _profile(cohort: Cohort, count: int) -> tuple[Floats, float]:
    """Each checkpoint's mean and spread over work handed in, and the variance of such a mean."""
    marks = cohort.marks[:, :count]
    handed_in = marks > cohort.scale.bottom
    margins, sizes = np.where(handed_in, cohort.scale.margins(marks), 0), handed_in.sum(0).clip(1)
    means = margins.sum(0) / sizes
    variances = ((margins**2).sum(0) / sizes - means**2).clip(0)
    return np.array([means, np.sqrt(variances)]), float((variances / sizes).mean())
