"""Boosted trees, for the steps and thresholds in a teacher's rule that a smooth model rounds."""

from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Floats, Ints

_ROUNDS = 200
_RATE = 0.1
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

    random, rows = np.random.default_rng(seed), len(inputs)
    edges = [_edges(values) for values in inputs.T]
    starts = np.cumsum([0, *map(len, edges)])
    bins = (np.column_stack([*map(np.searchsorted, edges, inputs.T)]) + starts[:-1]).astype(
        np.uint32, order="C"
    )

    inner, least = (8, 3) if rows < 150 else (16, 5) if rows < 1500 else (64, 10)
    asks, cuts = np.zeros((2, _ROUNDS, inner), np.int64)
    leaves, nodes = np.zeros((_ROUNDS, inner)), np.empty(rows, np.int64)
    tallies = np.empty((inner, starts[-1], 2))
    misses = targets - (start := float(np.median(targets)))
    for tree in range(_ROUNDS):
        drawn = np.flatnonzero(random.random(rows) < min(0.7, _ROWS_A_TREE / rows))
        reach = abs(misses).mean()
        wanted = misses.clip(-reach, reach)
        grow(bins, starts, wanted, drawn, least, tallies, nodes, asks[tree], cuts[tree])
        nodes -= inner
        sums, counts = np.bincount(nodes, wanted, inner), np.bincount(nodes, minlength=inner)
        leaves[tree] = _RATE * sums / (counts + 1)
        misses -= leaves[tree, nodes]
    return Trees(start, asks, np.concatenate(edges)[cuts], leaves)


def _edges(values: Floats) -> Floats:
    """Each bin's top, midway between two values: a bin a value, or bins of even size."""
    ordered = np.sort(values)
    steps = np.flatnonzero(np.diff(ordered))
    if len(steps) > _BINS:
        even = np.searchsorted(steps, np.linspace(0, steps[-1], _BINS + 1)[1:])
        steps = steps[np.unique(even)]
    return np.append((ordered[steps] + ordered[steps + 1]) / 2, np.inf)
