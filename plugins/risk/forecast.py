"""The forecasts by name, and how one would have done at the earlier checkpoints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from esop.learning import Floats
from esop.plugins.risk.cohorts import Cohort, Past
from esop.plugins.risk.counts import Count
from esop.plugins.risk.course_risk import forecast_risks
from esop.plugins.risk.maps import map_counts, map_risks
from esop.plugins.risk.next_checkpoint import forecast_counts


@dataclass(frozen=True)
class Method:
    counts: Callable[[Sequence[Cohort], Sequence[Cohort]], list[list[Count]]]
    risks: Callable[[Sequence[Cohort], Sequence[Past]], list[Floats]]


REGRESSION = Method(forecast_counts, forecast_risks)
METHODS = {"regression": REGRESSION, "kohonen": Method(map_counts, map_risks)}


@dataclass(frozen=True)
class Replay:
    """A checkpoint that has passed, forecast from the marks before it."""

    checkpoint: str
    counts: list[Count]  # each group's, then that of them all
    actual: list[int]  # likewise


def replay(
    method: Method, current: Sequence[Cohort], history: Sequence[Cohort], most: int
) -> list[Replay]:
    """The cohorts' latest checkpoints, the earliest first."""
    replays = []
    for back in range(most, 0, -1):
        if cohorts := [each for each in current if len(each.checkpoints) > back]:
            earlier = [each.first(len(each.checkpoints) - back) for each in cohorts]
            for cohort, counts in zip(cohorts, method.counts(earlier, history), strict=True):
                actual = cohort.series[:, -back].astype(int).tolist()
                replays.append(Replay(cohort.checkpoints[-back], counts, [*actual, sum(actual)]))
    return replays


def errors_of(replays: Sequence[Replay]) -> tuple[float, float] | None:
    """The mean error of a group's count: the forecast's, and the last value's."""
    pairs = [pair for each in replays for pair in zip(each.counts[:-1], each.actual, strict=False)]
    if not pairs:
        return None
    return (
        sum(abs(count.failing - actual) for count, actual in pairs) / len(pairs),
        sum(abs(count.now - actual) for count, actual in pairs) / len(pairs),
    )
