"""AdDel: add the few best features, drop the worst, and repeat while that helps.

The paper does not say what judges a set of features. Here it is how well each row's grade follows
from those of its neighbours in these features: that needs no training and sees any kind of tie.
"""

from collections.abc import Sequence

import numpy as np

from esop.learning import Floats, Ints
from esop.learning.arrays import Singles
from esop.learning.quality import distances

MOST_FOR_TRIPLES = 100  # features
_ROWS = 300
_ADDED = 3
_LEAST_GAIN = 0.01  # of the grades' variance


class _Judge:
    """A set's worth is the share of the targets' variance that the neighbours' mean explains."""

    def __init__(self, inputs: Floats, owners: Ints, targets: Floats) -> None:
        self.count = int(owners.max()) + 1
        self._apart = np.empty((len(inputs), self.count, len(inputs)), np.float32)
        for feature in range(self.count):
            own = inputs[:, owners == feature]
            self._apart[:, feature] = distances(own, own) ** 2 / (own.var(axis=0).sum() or 1)
        self._targets = (targets - targets.mean(axis=0)).astype(np.float32)

    def worth(self, features: Sequence[int]) -> float:
        """At its best width, or an idle feature would gain by widening the neighbourhood."""
        nears = [self._near(features, len(features) * wider) for wider in (1, 2, 4)]
        return float(self._score(np.stack(nears, axis=1)).max())

    def best_one(self, chosen: Sequence[int]) -> int:
        size = len(chosen) + 1
        worths = self._score(_alike(self._apart, size) * self._near(chosen, size)[:, None])[:, 0]
        worths[list(chosen)] = -1
        return int(worths.argmax())

    def best_three(self, chosen: Sequence[int]) -> list[int]:
        size, free = len(chosen) + 3, np.setdiff1d(np.arange(self.count), chosen)
        each, near, found = _alike(self._apart[:, free], size), self._near(chosen, size), []
        for first in range(len(free) - 2):
            later = each[:, first + 1 :]
            worths = np.triu(self._score(later * (near * each[:, first])[:, None], later) + 1, 1)
            second, third = np.add(np.unravel_index(worths.argmax(), worths.shape), first + 1)
            found.append((worths.max(), free[[first, second, third]].tolist()))
        return list(max(found)[1])

    def _near(self, features: Sequence[int], size: int) -> Singles:
        near = _alike(self._apart[:, list(features)].sum(axis=1), size)
        np.fill_diagonal(near, 0)
        return near

    def _score(self, these: Singles, those: Singles | None = None) -> Singles:
        """The worth of each product of a closeness from `these` and one from `those`."""
        others = np.ones_like(these[:, :1]) if those is None else those
        others = others.transpose(0, 2, 1)
        weights = these @ others + 1e-6
        agreement, size = np.zeros((2, *weights.shape[1:]), np.float32)
        for target in self._targets.T:
            means = (these * target) @ others / weights
            agreement += np.tensordot(target, means, 1)
            size += (means**2).sum(axis=0)
        worths: Singles = agreement.clip(0) ** 2 / (size * (self._targets**2).sum() + 1e-12)
        return worths


def _alike(apart: Singles, size: int) -> Singles:
    """The more features, the further apart rows are, so the wider the neighbourhood."""
    return np.asarray(np.exp(np.maximum(apart * np.float32(-4 / (size + 0.5)), -20)))


def select_features(
    inputs: Floats, owners: Ints, targets: Floats, *, triples: bool = False, seed: int = 0
) -> list[int]:
    """`owners` are the inputs' features, and `targets` has a column or more.

    With `triples`, every three features are tried together, which finds those that tell nothing
    one by one.
    """
    rows = np.random.default_rng(seed).permutation(len(inputs))[:_ROWS]
    judge = _Judge(inputs[rows], owners, targets[rows])
    luck = max(float(np.log(judge.count)) / len(rows), _LEAST_GAIN)  # of the best idle feature

    def merit(features: list[int]) -> float:
        return judge.worth(features) - luck * len(features)

    chosen: list[int] = []
    while True:
        grown = list(chosen)
        if triples and len(grown) + 3 <= judge.count:
            grown += judge.best_three(grown)
        while len(grown) < min(len(chosen) + _ADDED, judge.count):
            grown.append(judge.best_one(grown))
        while len(grown) > 1:
            fewer = max(([f for f in grown if f != gone] for gone in grown), key=merit)
            if merit(fewer) < merit(grown):
                break
            grown = fewer
        if chosen and merit(grown) <= merit(chosen) + 1e-6:
            return sorted(chosen)
        chosen = grown
