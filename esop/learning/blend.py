"""The default model: a Gaussian process and boosted trees, mixed as suits the unseen rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Floats
from esop.learning.process import Layout, Process, fit_process
from esop.learning.trees import Trees, fit_trees
from esop.learning.validation import Fold

_STEP = 20  # trees
_SHARES = np.linspace(0, 1, 11)


@dataclass(frozen=True)
class Blend:
    process: Process
    trees: Trees  # of the targets less the process's offsets
    share: float  # of the trees

    def predict(self, inputs: Floats) -> Floats:
        stepped = self.trees.predict(inputs) + self.process.offset(inputs)
        return self.share * stepped + (1 - self.share) * self.process.predict(inputs)


def fit_blends(
    inputs: Floats,
    targets: Floats,
    layout: Layout,
    folds: Sequence[Fold],
    seed: int,
    fitted: Callable[[], None],
) -> list[Blend]:
    """A blend for each fold. Its mix is chosen on the test rows of the other folds only."""
    pairs, errors = [], []
    for train, test in folds:
        process = fit_process(inputs[train], targets[train], layout, seed)
        plain = targets[train] - process.offset(inputs[train])
        trees = fit_trees(inputs[train] * ~layout.offsets, plain, seed)
        stepped = trees.predict_by_round(inputs[test], _STEP).T + process.offset(inputs[test])
        smooth = process.predict(inputs[test])
        mixed = smooth + _SHARES[:, None, None] * (stepped - smooth)
        errors.append(abs(mixed - targets[test]))
        pairs.append((process, trees))
        fitted()
    blends = []
    for fold, (process, trees) in enumerate(pairs):
        share, rounds = _choose(np.concatenate(errors[:fold] + errors[fold + 1 :], axis=2))
        blends.append(Blend(process, trees.first(rounds), share))
    return blends


def _choose(errors: Floats) -> tuple[float, int]:
    """From errors by (share, rounds, row). The best on few rows is partly luck, so each mix
    counts by its likelihood under Laplace noise."""
    totals = errors.sum(axis=2) + 1e-12
    chances = (totals.min() / totals) ** errors.shape[2]
    chances /= chances.sum()
    stage = round(chances.sum(axis=0) @ np.arange(1, totals.shape[1] + 1))
    return float(chances.sum(axis=1) @ _SHARES), stage * _STEP
