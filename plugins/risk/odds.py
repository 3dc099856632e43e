"""Logistic regression that starts from a belief, for rows that come in batches.

A batch, such as all students at one checkpoint, shares a random shift of its log-odds. So a
thousand rows of one hard checkpoint count as one piece of evidence about checkpoints.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning import Floats

_MOST_STEPS = 30
_LONGEST_STEP = 2.0
_CLOSE_ENOUGH = 0.01


@dataclass(frozen=True)
class Batch:
    inputs: Floats
    answers: Floats  # 0 or 1
    weight: float = 1.0  # of each row


@dataclass(frozen=True)
class Odds:
    weights: Floats
    shifts: Floats  # of each batch


def logistic(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def fit_odds(batches: Sequence[Batch], belief: Floats, doubts: Floats, spread: float) -> Odds:
    """Each weight is believed to within its doubt, and each shift to be 0 within `spread`.

    Newton's method, with the shifts eliminated, so that time is linear in the batches.
    """
    weights, shifts = belief.copy(), np.zeros(len(batches))
    links, sizes, pulls = np.empty((len(batches), len(belief))), shifts.copy(), shifts.copy()
    for _ in range(_MOST_STEPS):
        curvature, slope = np.diag(doubts**-2.0), (belief - weights) / doubts**2
        for place, batch in enumerate(batches):
            chances = logistic(batch.inputs @ weights + shifts[place])
            misses = batch.weight * (batch.answers - chances)
            bends = batch.weight * chances * (1 - chances)
            curvature += (batch.inputs.T * bends) @ batch.inputs
            slope += misses @ batch.inputs
            links[place] = bends @ batch.inputs
            sizes[place] = bends.sum() + spread**-2
            pulls[place] = misses.sum() - shifts[place] / spread**2
        shares = links.T / sizes
        step = np.linalg.solve(curvature - shares @ links, slope - shares @ pulls)
        moves = (pulls - links @ step) / sizes
        longest = max(abs(step).max(), abs(moves).max(initial=0))
        brake = _LONGEST_STEP / max(longest, _LONGEST_STEP)
        weights += brake * step
        shifts += brake * moves
        if longest < _CLOSE_ENOUGH:
            break
    return Odds(weights, shifts)


def shift_to_sum(log_odds: Floats, total: float) -> Floats:
    """The chances, all moved by one shift of the log-odds until they add up to `total`."""
    low, high = -8.0, 8.0
    for _ in range(14):
        middle = (low + high) / 2
        chances = logistic(log_odds + middle)
        low, high = (middle, high) if chances.sum() < total else (low, middle)
    return chances
