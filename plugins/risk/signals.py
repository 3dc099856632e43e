"""The paper's signal: training on the maximum, then on the minimum, and Y = tanh(Σ X·W)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from esop.learning import Floats
from esop.plugins.risk.kohonen import principal_components, train

WINDOW = 4  # the paper's N; ours is small, as a term has few checkpoints
_STEPS = 200  # of each stage


def before_extremes(series: Floats, window: int = WINDOW) -> tuple[Floats, Floats]:
    """For each place of the window: the N/2 values before its largest rise, and its smallest."""
    half = window // 2
    leads = sliding_window_view(series[:-1], half)  # each is followed by one of `rises`
    rises = np.diff(series)[half - 1 :]
    ends = range(window - half, len(rises) + 1)
    spans = [np.arange(max(end - window + 1, 0), end) for end in ends]
    return (
        leads[[span[rises[span].argmax()] for span in spans]],
        leads[[span[rises[span].argmin()] for span in spans]],
    )


def signal_of(series: Floats, window: int = WINDOW) -> float | None:
    """From −1 to 1; None for a series shorter than the window.

    The series is centred and scaled first (ours), since raw counts saturate the tanh.
    """
    if len(series) < window:
        return None
    scaled = (series - series.mean()) / (series.std() or 1)
    leads = sliding_window_view(scaled, window // 2)
    weights = principal_components(leads)  # as many units as inputs
    for rows in before_extremes(scaled, window):
        train(weights, weights, rows, 1.0, _STEPS)
    return float(np.tanh((weights @ leads[-1]).sum()))
