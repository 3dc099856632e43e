"""Which unmarked rows to ask the teacher about."""

import numpy as np

from esop.learning.arrays import Ints
from esop.learning.encoding import MIN_ROWS
from esop.learning.examples import Roles, encode_examples
from esop.learning.process import fit_prior
from esop.learning.quality import distances
from esop.learning.table import Table

_MARKED = 300  # rows considered, at most
_UNMARKED = 700
_TWINS = 0.1  # standard deviations apart; a teacher is asked about such a row's twin last


def choose_rows(table: Table, roles: Roles, count: int, seed: int = 0) -> Ints:
    """Places of the unmarked rows whose marks would teach most, the most useful first.

    Each one most lowers the doubt about all the unmarked rows, given the marked ones and those
    chosen before it. No mark is needed to begin.
    """
    targets, random = table.numbers(roles.target), np.random.default_rng(seed)
    marked = random.permutation(np.flatnonzero(np.isfinite(targets)))[:_MARKED]
    unmarked = random.permutation(np.flatnonzero(np.isnan(targets)))[: max(_UNMARKED, count)]
    if len(unmarked) < 2:
        return unmarked[:count]
    _, inputs, layout = encode_examples(table, roles)
    inputs *= ~layout.offsets
    taught = marked if len(marked) >= 2 * MIN_ROWS else marked[:0]
    marks = targets[taught]
    if len(taught):
        marks = (marks - marks.mean()) / (marks.std() or 1)
    prior, _ = fit_prior(inputs[taught], marks, layout)

    noise = prior.noise
    covariance, known = prior.covariance(inputs[np.concatenate([marked, unmarked])]), len(marked)
    seen, shared = covariance[:known, :known], covariance[:known, known:]
    explained = shared.T @ np.linalg.solve(seen + noise * np.eye(known), shared)
    doubt = covariance[known:, known:] - explained
    pool = inputs[unmarked]
    chosen: list[int] = []
    for _ in range(min(count, len(unmarked))):
        gains = (doubt**2).sum(axis=0) / (doubt.diagonal() + noise)
        gains[(distances(pool, pool[chosen]) < _TWINS).any(axis=1)] *= 1e-6
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        doubt -= np.outer(doubt[best], doubt[best]) / (doubt[best, best] + noise)
    return unmarked[chosen]
