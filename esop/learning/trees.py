"""Boosted trees, for the steps and thresholds in a teacher's rule that a smooth model rounds."""

from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Floats, Ints

ROUNDS = 200
_BINS = 48
_ROWS_A_TREE = 4000
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Trees:
    """Heaps, as `tree_kernel.grow` makes them: a row of each array a tree."""

    start: float
    asks: Ints
    limits: Floats
    leaves: Floats

    def first(self, count: int) -> "Trees":
        return Trees(self.start, self.asks[:count], self.limits[:count], self.leaves[:count])

    def predict(self, inputs: Floats) -> Floats:
        return self.predict_by_round(inputs, len(self.asks))[:, 0]

    def predict_by_round(self, inputs: Floats, step: int) -> Floats:
        """A column for the first `step` trees, for twice as many, and so on."""
        count, inner = self.asks.shape
        roots, parts = np.arange(count) * inner, []
        for rows in np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1):
            starts = np.arange(len(rows))[:, None] * rows.shape[1]
            nodes = np.ones((len(rows), count), int)
            for _ in range(inner.bit_length() - 1):
                places = roots + nodes
                right = rows.take(starts + self.asks.take(places)) > self.limits.take(places)
                nodes += nodes + right
            values = self.leaves.take(roots + nodes - inner)
            parts.append(values.reshape(len(rows), count // step, step).sum(axis=2))
        sums: Floats = np.concatenate(parts).cumsum(axis=1)
        return self.start + sums


def fit_trees(inputs: Floats, targets: Floats, seed: int) -> Trees:
    """Friedman's stochastic boosting, on Huber's loss."""
    from esop.learning.tree_kernel import grow  # loads numba

    random, (rows, width) = np.random.default_rng(seed), inputs.shape
    edges = np.full((width, 256), np.inf)
    bins = np.empty((width, rows), np.uint8)
    for column, values in enumerate(inputs.T):
        found = _edges(values)
        edges[column, : len(found)], bins[column] = found, np.searchsorted(found, values)
    tops = np.isfinite(edges).sum(axis=1)

    inner, least, rate = (
        (8, 3, 0.08) if rows < 150 else (16, 5, 0.08) if rows < 1500 else (64, 10, 0.1)
    )
    asks, cuts = np.zeros((2, ROUNDS, inner), np.int64)
    leaves, nodes = np.zeros((ROUNDS, inner)), np.empty(rows, np.int64)
    tallies, gains = np.empty((inner, _BINS + 1, 2)), np.empty(inner)
    misses = targets - (start := float(np.median(targets)))
    for tree in range(ROUNDS):
        drawn = np.flatnonzero(random.random(rows) < min(0.7, _ROWS_A_TREE / rows))
        columns = random.permutation(width)  # so that ties fall at random
        reach = abs(misses).mean()
        wanted = misses.clip(-reach, reach)
        grow(
            bins, wanted, drawn, columns, tops, least, tallies, nodes, asks[tree], cuts[tree], gains
        )
        nodes -= inner
        sums, counts = np.bincount(nodes, wanted, inner), np.bincount(nodes, minlength=inner)
        leaves[tree] = rate * sums / (counts + 1)
        misses -= leaves[tree, nodes]
    return Trees(start, asks, edges[asks, cuts], leaves)


def _edges(values: Floats) -> Floats:
    """Midway between neighbouring values: all of them, or as many as make even bins."""
    ordered = np.sort(values)
    steps = np.flatnonzero(np.diff(ordered))
    if len(steps) > _BINS:
        even = np.searchsorted(steps, np.linspace(0, steps[-1], _BINS + 1)[1:])
        steps = steps[np.unique(even)]
    return (ordered[steps] + ordered[steps + 1]) / 2
