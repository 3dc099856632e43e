"""Growing one regression tree on binned inputs. Importing this loads numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from esop.learning.arrays import Floats, Ints

Bins = NDArray[np.uint8]


@njit(
    "void(u1[:, ::1], f8[::1], i8[::1], i8[::1], i8[::1], i8, f8[:, :, ::1], i8[::1], i8[::1],"
    " i8[::1], f8[::1])",
    cache=True,
    error_model="numpy",
    nogil=True,
)
def grow(
    bins: Bins,
    wanted: Floats,
    rows: Ints,
    columns: Ints,
    tops: Ints,
    least: int,
    tallies: Floats,
    leaves: Ints,
    asks: Ints,
    cuts: Ints,
    gains: Floats,
) -> None:
    """Split `rows` on `columns` of `bins` (inputs, rows), leaving `least` rows on each side.

    The tree is a heap from node 1: a row goes from node n to 2n + 1 if its bin of input
    `asks[n]` is above `cuts[n]`, else to 2n. Every row, drawn or not, gets its node in `leaves`.
    `tops` are the inputs' last bins; `tallies` and `gains` are room to work in.
    """
    for row in range(len(leaves)):
        leaves[row] = 1
    first = 1
    while first < len(asks):
        for node in range(first, 2 * first):
            asks[node], cuts[node], gains[node] = 0, 255, 1e-12
        for column in columns:
            top = tops[column]
            for node in range(first, 2 * first):
                for cut in range(top + 1):
                    tallies[node, cut, 0] = tallies[node, cut, 1] = 0
            for row in rows:
                tallies[leaves[row], bins[column, row], 0] += wanted[row]
                tallies[leaves[row], bins[column, row], 1] += 1
            for node in range(first, 2 * first):
                total = count = left = below = 0.0
                for cut in range(top + 1):
                    total += tallies[node, cut, 0]
                    count += tallies[node, cut, 1]
                for cut in range(top):
                    left += tallies[node, cut, 0]
                    below += tallies[node, cut, 1]
                    if count - below < least:
                        break
                    if below >= least:
                        gain = (left * count - total * below) ** 2 / (
                            below * (count - below) * count
                        )
                        if gain > gains[node]:
                            asks[node], cuts[node], gains[node] = column, cut, gain
        for row in range(len(leaves)):
            node = leaves[row]
            leaves[row] = 2 * node + (bins[asks[node], row] > cuts[node])
        first *= 2
