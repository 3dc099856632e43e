"""Mixing the members' chances by how well each foretold rows that it had not seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning import Floats, Fold, Ints
from esop.plugins.grades.default.members import Member, Recipe

_LEAST_SHARE = 0.02
_FLOOR = 1e-4  # no chance is taken for less, so that one surprise cannot decide the mix


@dataclass(frozen=True)
class Committee:
    members: tuple[Member, ...]  # those with a share
    shares: Floats  # of all that were tried

    def predict(self, inputs: Floats) -> Floats:
        """A row of chances for each row."""
        votes = np.array([member.chances(inputs) for member in self.members])
        return np.tensordot(self.shares[self.shares > 0], votes, 1)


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
        shares = choose_shares(every[:, others], labels[rows[others]])
        kept = tuple(member for member, share in zip(members, shares, strict=True) if share)
        committees.append(Committee(kept, shares))
    return committees


def choose_shares(votes: Floats, labels: Ints) -> Floats:
    """From chances by (member, row, class): the mix under which the true classes are likeliest.

    The first member is the plainest, and stands alone unless the mix is right more often.
    """
    likelihoods = votes[:, np.arange(len(labels)), labels].clip(_FLOOR)
    shares = np.full(len(votes), 1 / len(votes))
    for _ in range(100):  # expectation-maximisation
        shares *= (likelihoods / (shares @ likelihoods)).mean(axis=1)
    shares[shares < _LEAST_SHARE] = 0
    shares /= shares.sum()
    mixed, plain = np.tensordot(shares, votes, 1).argmax(axis=1), votes[0].argmax(axis=1)
    return shares if (mixed == labels).sum() > (plain == labels).sum() else np.eye(len(votes))[0]
