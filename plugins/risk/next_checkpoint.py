"""The default count (ours): the sum of each student's chance of failing the next checkpoint.

The odds start from a plain belief. Every step from one checkpoint to the next, in every cohort,
corrects it; then the course's own steps; then this very step in past cohorts that look alike.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from esop.learning import Floats
from esop.plugins.risk.cohorts import Cohort
from esop.plugins.risk.counts import Count, count_around
from esop.plugins.risk.likeness import ALIKE, likenesses
from esop.plugins.risk.odds import Batch, Odds, fit_odds, logistic, shift_to_sum
from esop.plugins.risk.signs import by_sign

_BELIEF = by_sign(one=-1, level=-1.5, mean=-1, failing=0.7, class_failing=2.5, gone=-4)
_UNUSED = {"group_failing": 0.001, "group_standing": 0.001}  # they add only noise to a count
_DOUBTS = by_sign(0.7, class_failing=1, class_jump=1, class_jump_failing=1, gone=2, **_UNUSED)
_COURSE_DOUBTS = by_sign(0.07, class_jump=1, class_jump_failing=1, gone=1, **_UNUSED)
_STEP_DOUBTS = by_sign(0.5, one=1.5, **_UNUSED)
_SPREAD = 0.3  # of a checkpoint's hardness, in log-odds
_YEARLY_SPREAD = 0.15  # of one checkpoint's hardness between cohorts
_STEPS_TO_TRUST = 8  # having seen so many, it goes halfway from the last count to its own


def forecast_counts(current: Sequence[Cohort], history: Sequence[Cohort]) -> list[list[Count]]:
    """For each cohort: its groups' counts, and then that of them all."""

    @cache
    def general(alone: bool) -> Odds:
        cohorts = current if alone else [*history, *current]
        steps = [step for each in cohorts for step in _steps(each)]
        return fit_odds(steps, _BELIEF, _DOUBTS, _SPREAD)

    return [
        _add_up(cohort, *_chances(cohort, history, general(has_changed(cohort, history))))
        for cohort in current
    ]


def has_changed(cohort: Cohort, history: Sequence[Cohort]) -> bool:
    """The course has past cohorts, and none had these checkpoints: so its past misleads."""
    own = [past for past in history if past.course == cohort.course]
    return max(likenesses(cohort, own), default=1) < ALIKE


def _steps(cohort: Cohort, weight: float = 1) -> list[Batch]:
    followed = zip(cohort.signs, cohort.failing.T[1:], strict=False)
    return [Batch(signs, failing.astype(float), weight) for signs, failing in followed]


def _chances(cohort: Cohort, history: Sequence[Cohort], general: Odds) -> tuple[Floats, float]:
    """Each student's, and the spread of a shift that the checkpoint will give to them all."""
    own, signs = _steps(cohort), cohort.signs[-1]
    likes = zip(history, likenesses(cohort, history), strict=True)
    kin = [_steps(past, like) for past, like in likes if like >= ALIKE]
    steps = own + [step for each in kin for step in each]
    course = fit_odds(steps, general.weights, _COURSE_DOUBTS, _SPREAD)
    # Fitted shifts are smaller than those to come, as they are shrunk and the weights saw them.
    spread = 1.4 * _spread(course.shifts[: len(own)], _spread(general.shifts, _SPREAD))

    log_odds, last = signs @ course.weights, (cohort.failing & ~cohort.gone)[:, -1].sum()
    trust = len(general.shifts) / (len(general.shifts) + _STEPS_TO_TRUST)
    spread *= 1 + 0.5 * (1 - trust)
    total = last + trust * (logistic(log_odds).sum() - last)
    chances = shift_to_sum(log_odds, max(total, 0.25))  # or the interval would be a point
    if same := [each[len(own)] for each in kin]:
        weights = fit_odds(same, course.weights, _STEP_DOUBTS, _YEARLY_SPREAD).weights
        share = 0.95 * max(step.weight for step in same)
        chances += share * (logistic(signs @ weights) - chances)
        return chances, spread * (1 - 0.5 * share)
    return chances, max(spread, _own_spread(cohort, chances, spread))


def _own_spread(cohort: Cohort, chances: Floats, usual: float) -> float:
    """That which would explain the jumps of the cohort's count. The usual one counts as one."""
    variance, jumps = max(float(chances @ (1 - chances)), 0.1), np.diff(cohort.series.sum(axis=0))
    shared = max(float(jumps @ jumps) - len(jumps) * variance, 0) / variance**2
    return float(np.sqrt((shared + usual**2) / (len(jumps) + 1)))


def _spread(shifts: Floats, usual: float) -> float:
    """The usual one counts as five shifts."""
    return float(np.sqrt((shifts @ shifts + 5 * usual**2) / (len(shifts) + 5)))


def _add_up(cohort: Cohort, chances: Floats, spread: float) -> list[Count]:
    """Students vary each on their own, and also together, with the checkpoint's hardness."""
    parts = chances, chances * (1 - chances), cohort.failing[:, -1], np.ones(len(chances))
    groups = np.column_stack([cohort.by_group(part) for part in parts])
    return [
        count_around(mean, (variance + (spread * variance) ** 2) ** 0.5, now, students)
        for mean, variance, now, students in np.vstack([groups, groups.sum(axis=0)]).tolist()
    ]
