"""The plainest learner: what became of the rows with a like value in the most telling column."""

from dataclasses import dataclass

import numpy as np

from esop.learning import Floats, Ints
from esop.learning.trees import Bins

_WIDTHS = (0.01, 0.5, 0.8, 1.5, 3, 6)  # in bins, of the bell over which rows count as alike
_PRIOR_ROWS = 0.5


@dataclass(frozen=True)
class Lookup:
    place: int  # among the inputs
    tops: Floats
    shares: Floats  # of each class in each bin

    def chances(self, inputs: Floats) -> Floats:
        return self.shares[np.searchsorted(self.tops, inputs[:, self.place])]


def fit_lookup(inputs: Floats, labels: Ints, classes: int) -> Lookup:
    """The input and the width that best foretell each row when it is left out."""
    bins = Bins(inputs)
    cells = (bins.places * np.int64(classes) + labels[:, None]).ravel()
    tallies = np.bincount(cells, minlength=bins.starts[-1] * classes).reshape(-1, classes)
    prior = _PRIOR_ROWS * (np.bincount(labels, minlength=classes) + 1) / (len(labels) + classes)
    best, found = -np.inf, []
    for place, (first, end) in enumerate(zip(bins.starts, bins.starts[1:], strict=False)):
        counts, steps = tallies[first:end], np.arange(end - first)
        apart = (steps[:, None] - steps) / np.array(_WIDTHS)[:, None, None]
        near = np.exp(-(apart**2) / 2) @ counts + prior
        totals, alone = near.sum(axis=2, keepdims=True), counts > 0
        fits = (counts * np.log((near - alone) / (totals - alone))).sum(axis=(1, 2))
        if fits.max() > best:
            best, shares = fits.max(), (near / totals)[fits.argmax()]
            found.append(Lookup(place, bins.tops[first:end], shares))
    return found[-1]
