"""The weighted rubric that suggests marks until a model does better. It is ours."""

from collections.abc import Mapping

from esop.plugins.marks.criteria import COMMENTS, COMPLEXITY, TESTS, TIME, VOLUME, Figures

DEFAULT_WEIGHTS = {TESTS: 70.0, COMMENTS: 10.0, COMPLEXITY: 10.0, VOLUME: 5.0, TIME: 5.0}
_FREE, _NOTHING = 0.5, 2.0  # doublings above the usual: up to 1.4 times, and from 4 times


def rubric_parts(scaled: Figures, weights: Mapping[str, float]) -> dict[str, float]:
    """The share of the points that each criterion earns.

    The others count in proportion to the tests passed, so that tidy code that does nothing earns
    nothing. One that is missing is left out, with its weight.
    """
    known = {name: weight for name, weight in weights.items() if weight and name in scaled}
    total = sum(known.values())
    return {
        name: scaled[TESTS] * _score(name, scaled[name]) * weight / total
        for name, weight in known.items()
    }


def _score(name: str, value: float) -> float:
    if name == TESTS:
        return 1.0
    if name == COMMENTS:
        return value / 100
    return min(1.0, max(0.0, (_NOTHING - value) / (_NOTHING - _FREE)))
