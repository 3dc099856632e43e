"""The noise paper's three measures of a model. Its formulas are lost, so these are ours."""

from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Floats

_ROWS_PAIRED = 500


@dataclass(frozen=True)
class Quality:
    relative_error: float  # E
    stability: float  # S; above 1, the model magnifies noise somewhere

    @property
    def overall(self) -> float:
        """J."""
        return self.relative_error * self.stability


def relative_error(predictions: Floats, targets: Floats) -> float:
    """E = |ŷ - y| / |y|."""
    return float(np.linalg.norm(predictions - targets) / (np.linalg.norm(targets) or 1))


def stability(inputs: Floats, outputs: Floats) -> float:
    """S = max |ŷ₁ - ŷ₂| / |x₁ - x₂| over pairs of rows. Give both in standard deviations."""
    rows = slice(None, None, len(inputs) // _ROWS_PAIRED + 1)
    apart = distances(inputs[rows], inputs[rows])
    ratios = abs(outputs[rows, None] - outputs[rows]) / np.where(apart > 1e-5, apart, np.inf)
    return float(ratios.max(initial=0))


def distances(these: Floats, those: Floats) -> Floats:
    squares = (these**2).sum(axis=1)[:, None] + (those**2).sum(axis=1) - 2 * these @ those.T
    result: Floats = np.sqrt(squares.clip(0))
    return result
