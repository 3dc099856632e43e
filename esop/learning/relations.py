"""Rows whose inputs break a relation that holds between the columns in all the others."""

import numpy as np

from esop.learning.arrays import Flags, Floats

_CORE = 0.65  # the share of rows that is surely sound
_EXACT = 0.02  # a relation holds if the rows stray less than this, in standard deviations
_BROKEN = 10.0  # times the usual miss
_LEAST_MISS = 0.1  # standard deviations
_ROUNDS = 12


def find_broken(amounts: Floats) -> Flags:
    """A total that is not the sum of its parts is such a row; one that is merely large is not.

    The tightest core of rows is found as in Rousseeuw's minimum covariance determinant. Rows
    that keep its relations then join it, until no more do.
    """
    rows = len(amounts)
    varied = [np.unique(each, return_counts=True)[1].max() < rows / 4 for each in amounts.T]
    amounts = amounts[:, varied]
    if not 2 <= amounts.shape[1] <= rows / 6:
        return np.zeros(rows, bool)
    kept = np.ones(rows, bool)
    for _ in range(_ROUNDS):
        places, variances = _principal_places(amounts, kept)
        remoteness = (places**2 / (variances + 1e-6)).sum(axis=1)
        kept = remoteness <= np.quantile(remoteness, _CORE)
    exact = int((variances < _EXACT**2).sum())
    for _ in range(_ROUNDS):
        places, _ = _principal_places(amounts, kept)
        misses = np.linalg.norm(places[:, :exact], axis=1)
        kept = misses <= max(_BROKEN * float(np.median(misses)), _LEAST_MISS)
    return ~kept


def _principal_places(amounts: Floats, kept: Flags) -> tuple[Floats, Floats]:
    """All rows on the principal axes of the kept ones, the narrowest first, and their variances."""
    variances, axes = np.linalg.eigh(np.cov(amounts[kept].T))
    return (amounts - amounts[kept].mean(axis=0)) @ axes, variances
