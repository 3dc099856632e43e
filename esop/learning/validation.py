"""Cross-validation: every row is predicted by a model that never saw it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esop.learning.arrays import Ints


class Fold(NamedTuple):
    train: Ints
    test: Ints


def make_folds(
    rows: int,
    count: int = 5,
    seed: int = 0,
    *,
    strata: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> list[Fold]:
    """Shuffle the rows into `count` folds, or as many as there are rows or groups.

    Each value of `strata` (a class, a mark) is spread evenly over the folds. Rows that share a
    value of `groups` (a student) stay together, and then `strata` is not used.
    """
    random = np.random.default_rng(seed)
    if groups is None:
        order = random.permutation(rows)
        if strata is not None:
            order = order[np.argsort(np.asarray(strata)[order], kind="stable")]
        homes = np.argsort(order) % count
    else:
        _, members, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        order = random.permutation(len(sizes))
        loads, placed = np.zeros(count, int), np.zeros(len(sizes), int)
        for group in order[np.argsort(-sizes[order], kind="stable")]:
            placed[group] = loads.argmin()
            loads[placed[group]] += sizes[group]
        homes = placed[members]
    used = np.unique(homes)
    if len(used) < 2:
        raise ValueError("cross-validation needs two rows or groups at least")
    return [Fold(np.flatnonzero(homes != home), np.flatnonzero(homes == home)) for home in used]


def predict_unseen(
    folds: Sequence[Fold], predict: Callable[[Ints, Ints], NDArray[Any]]
) -> NDArray[Any]:
    """Gather `predict(train, test)`, the answers for each fold's test rows, in row order."""
    answers = np.concatenate([predict(*fold) for fold in folds])
    return answers[np.argsort(np.concatenate([fold.test for fold in folds]))]
