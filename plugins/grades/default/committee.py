"""Mixing the members' chances by how well each foretold rows that it had not seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning import Floats, Fold, Ints
from esop.plugins.grades.default.members import Member, Recipe

_FLOOR = 0.01  # added to every chance, so that no member has a veto
_CAUTION = 20.0  # the inverse of a weight's variance before any row is seen
_AGREEMENT = 0.9


@dataclass(frozen=True)
class Committee:
    members: tuple[Member, ...]  # those with a weight
    weights: Floats  # of all that were tried

    def predict(self, inputs: Floats) -> Floats:
        """A row of chances for each row."""
        votes = np.array([member.chances(inputs) for member in self.members])
        return _pool(self.weights[self.weights > 0], np.log(votes + _FLOOR))


def fit_committees(
    inputs: Floats, labels: Ints, recipe: Recipe, folds: Sequence[Fold], fitted: Callable[[], None]
) -> list[Committee]:
    """One for each fold, mixed on the test rows of the other folds only."""
    tried = []
    votes: list[Floats] = []
    for train, test in folds:
        tried.append(members := recipe.fit(inputs[train], labels[train], final=not len(test)))
        if len(test):
            votes.append(np.array([member.chances(inputs[test]) for member in members]))
        fitted()
    rows, every = np.concatenate([fold.test for fold in folds]), np.concatenate(votes, axis=1)
    committees = []
    for members, fold in zip(tried, folds, strict=True):
        others = ~np.isin(rows, fold.test)
        weights = choose_weights(every[:, others], labels[rows[others]])
        kept = tuple(member for member, weight in zip(members, weights, strict=True) if weight)
        committees.append(Committee(kept, weights))
    return committees


def choose_weights(votes: Floats, labels: Ints) -> Floats:
    """From chances by (member, row, class).

    The first member is the plainest. It stands alone if the mix nearly always agrees with it,
    and where they differ is right more often by no more than luck.
    """
    logs = np.log(votes + _FLOOR)
    weights = _fit_weights(logs, labels)
    mixed, plain = _pool(weights, logs).argmax(axis=1), votes[0].argmax(axis=1)
    alike = (mixed == plain).mean() >= _AGREEMENT and not beats(mixed, plain, labels)
    return np.eye(len(votes))[0] if alike or not weights.any() else weights


def beats(these: Ints, those: Ints, truth: Ints) -> bool:
    """These guesses are right more often, by more than luck gives where the two differ."""
    gain = (these == truth).sum() - (those == truth).sum()
    return bool(gain > np.sqrt((these != those).sum()))


def _fit_weights(logs: Floats, labels: Ints) -> Floats:
    """Those under which the true classes are likeliest, by half steps of Newton's method.

    The last member is the smoothest, so the best on few rows, and starts with half the weight.
    """
    start = weights = np.append(np.full(len(logs) - 1, 0.5 / (len(logs) - 1)), 0.5)
    truth = logs[:, np.arange(len(labels)), labels].sum(axis=1)
    for _ in range(20):
        weighed = logs * _pool(weights, logs)
        means = weighed.sum(axis=2)
        slopes = truth - means.sum(axis=1) - _CAUTION * (weights - start)
        bends = np.tensordot(weighed, logs, ((1, 2), (1, 2))) - means @ means.T
        bends += _CAUTION * np.eye(len(logs))
        free, step = (weights > 0) | (slopes > 0), np.zeros(len(logs))
        step[free] = np.linalg.solve(bends[np.ix_(free, free)], slopes[free])
        weights = (weights + step / 2).clip(0)
    return weights


def _pool(weights: Floats, logs: Floats) -> Floats:
    """A weighted product, which sharpens what all agree on, as a mean would not."""
    powers = np.exp(np.tensordot(weights, logs, 1))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))
