"""Marks that contradict each other, and rows that look mistyped. Nothing is ever deleted."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from esop.learning.arrays import Flags, Floats, Ints
from esop.learning.encoding import read_target
from esop.learning.examples import Roles, encode_examples
from esop.learning.network import Shape
from esop.learning.process import Layout, fit_process
from esop.learning.quality import distances, relative_error
from esop.learning.relations import find_broken
from esop.learning.table import Table
from esop.learning.training import Training, train_network
from esop.learning.trees import fit_trees
from esop.learning.validation import make_folds, predict_unseen

_FEWEST_ROWS = 15  # with fewer, nothing can be called unusual
_SURPRISE = 4.5  # robust standard deviations
_LEAST_MISS = 0.05  # of the marks' range
_ROUNDS = 4
_CLOSE = 0.15  # standard deviations an input
_DISTANT = 0.25  # of the marks' range
_ROWS_PAIRED = 4000
_PAPERS_LIMITS = 0.10, 0.04, 0.03, 0.02
_PAPERS_SHARE = 0.05  # of the rows, at most, go in a round: the paper lost 9 of 172
_PAPERS_GOAL = 0.01  # E


class Cleaner(StrEnum):
    ROBUST = "robust"  # the default
    PAPER = "paper"


class Reason(StrEnum):
    CONTRADICTS = "contradicts"  # a row with nearly the same inputs has a very different mark
    MARK = "mark"  # it is far from what the other rows predict
    INPUTS = "inputs"  # they break a relation that holds in the other rows


@dataclass(frozen=True)
class Suspect:
    row: int  # its place in the table, from 0, as `Fitting.set_aside` wants it
    reason: Reason
    mark: float
    expected: float
    other: int | None  # the row that it contradicts


def find_suspects(
    table: Table, roles: Roles, cleaner: Cleaner = Cleaner.ROBUST, seed: int = 0
) -> list[Suspect]:
    """In row order. A row without a mark is never suspect."""
    every = read_target(table, roles.target)
    marked = np.flatnonzero(np.isfinite(every))
    targets = every[marked]
    if len(marked) < _FEWEST_ROWS or not np.ptp(targets):
        return []
    _, inputs, layout = encode_examples(table.take(marked), roles)
    broken = np.zeros(len(marked), bool)
    if cleaner is Cleaner.PAPER:
        odd, expected = _clean_as_the_paper(inputs, targets, seed)
    else:
        broken = find_broken(inputs[:, layout.amounts]) & _complete(table.take(marked))
        odd, expected = _find_odd_marks(inputs, targets, layout, broken, seed)
    suspects = []
    for row in np.flatnonzero(odd | broken):
        others = np.flatnonzero(
            _contradictions(inputs, targets, np.array([row]))[0] & ~odd & ~broken
        )
        other = int(marked[others[0]]) if len(others) else None
        reason = Reason.MARK if other is None else Reason.CONTRADICTS
        reason = Reason.INPUTS if broken[row] else reason
        suspects.append(Suspect(int(marked[row]), reason, targets[row], expected[row], other))
    return suspects


def find_contradictions(table: Table, roles: Roles, limit: int = 100) -> list[tuple[int, int]]:
    """Pairs of places with close inputs and distant marks, the widest gaps first.

    Each row is paired with the one that it differs from most. A row's marker counts as an input.
    """
    every = read_target(table, roles.target)
    marked = np.flatnonzero(np.isfinite(every))[-_ROWS_PAIRED:]
    targets, pairs = every[marked], {}
    _, inputs, _ = encode_examples(table.take(marked), roles)
    for rows in _pieces(len(marked)):
        gaps = _contradictions(inputs, targets, rows) * abs(targets[rows, None] - targets)
        for row, other, gap in zip(rows, gaps.argmax(axis=1), gaps.max(axis=1), strict=True):
            if gap:
                pairs[int(marked[min(row, other)]), int(marked[max(row, other)])] = gap
    return sorted(pairs, key=lambda pair: -pairs[pair])[:limit]


def _pieces(rows: int) -> list[Ints]:
    return np.array_split(np.arange(rows), rows // 200 + 1)


def _complete(table: Table) -> Flags:
    """An empty cell is filled with the mean, which breaks any relation through no one's fault."""
    gaps = [np.isnan(column.numbers) for column in table.columns if column.is_numeric]
    result: Flags = ~np.any(gaps, axis=0)
    return result


def _contradictions(inputs: Floats, targets: Floats, rows: Ints) -> Flags:
    """Whether each of `rows` contradicts each row of all."""
    close = distances(inputs[rows], inputs) < _CLOSE * np.sqrt(inputs.var(axis=0).sum())
    result: Flags = close & (abs(targets[rows, None] - targets) > _DISTANT * _range(targets))
    return result


def _range(targets: Floats) -> float:
    """Without the outer tenths, where the mistyped ones are, widened to make up for them."""
    return float(np.ptp(np.quantile(targets, [0.1, 0.9])) / 0.8 or np.ptp(targets))


def _find_odd_marks(
    inputs: Floats, targets: Floats, layout: Layout, broken: Flags, seed: int
) -> tuple[Flags, Floats]:
    """Predict each row from the trusted others, distrust the worst, and repeat.

    A distrusted row can come back. Trees must miss it too, as a smooth model misses every row
    beside a threshold.
    """
    kept = ~broken
    far = abs(targets - np.median(targets)) > 5 * _range(targets)  # would swamp the first round
    kept &= ~far
    for _ in range(_ROUNDS):
        process = fit_process(inputs[kept], targets[kept], layout, seed)
        expected, deviations = process.predict(inputs), process.deviation(inputs)
        expected[kept], deviations[kept] = process.leave_out(inputs[kept], targets[kept])
        misses = targets - expected
        surprises = abs(misses) / deviations
        usual = np.quantile(surprises[kept], 0.68)
        odd = (surprises > _SURPRISE * usual) & (abs(misses) > _LEAST_MISS * _range(targets[kept]))
        before, kept = kept, ~odd & ~broken
        if (kept == before).all():
            break
    if odd.any():

        def predict(train: Ints, test: Ints) -> Floats:
            train = train[kept[train]]
            plain = targets[train] - process.offset(inputs[train])
            trees = fit_trees(inputs[train] * ~layout.offsets, plain, seed)
            return trees.predict(inputs[test]) + process.offset(inputs[test])

        stepped = predict_unseen(make_folds(len(targets), 5, seed), predict)
        odd &= (targets - stepped) * misses > 0.3 * misses**2
    return odd, expected


def _clean_as_the_paper(inputs: Floats, targets: Floats, seed: int) -> tuple[Flags, Floats]:
    """Drop the worse row of each contradictory pair, then those missed by a falling limit."""
    kept, span = np.ones(len(targets), bool), _range(targets)

    folds, training = make_folds(len(targets), 5, seed), Training(bayesian=True, seed=seed)

    def predict(train: Ints, test: Ints) -> Floats:
        train = train[kept[train]]
        network = train_network(inputs[train], targets[train], Shape((8, 4)), training)
        return network.predict(inputs[test])

    misses = abs(predict_unseen(folds, predict) - targets)
    worst = misses > np.quantile(misses, 0.8)  # or noisy marks would leave no row standing
    for rows in _pieces(len(targets)):
        worse = _contradictions(inputs, targets, rows) & (misses[rows, None] > misses)
        kept[rows] = ~(worse.any(axis=1) & worst[rows])
    for limit in _PAPERS_LIMITS:
        expected = predict_unseen(folds, predict)
        if relative_error(expected[kept], targets[kept]) < _PAPERS_GOAL:
            break
        misses = abs(expected - targets)
        kept &= misses <= max(limit * span, np.quantile(misses[kept], 1 - _PAPERS_SHARE))
    return ~kept, expected
