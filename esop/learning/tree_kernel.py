"""Growing one regression tree on binned inputs. Importing this loads numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from esop.learning.arrays import Floats, Ints


@njit(
    "void(u4[:, ::1], i8[::1], f8[::1], i8[::1], i8, f8[:, :, ::1], i8[::1], i8[::1], i8[::1])",
    cache=True,
    error_model="numpy",
    nogil=True,
)
def grow(
    bins: NDArray[np.uint32],
    starts: Ints,
    wanted: Floats,
    rows: Ints,
    least: int,
    tallies: Floats,
    nodes: Ints,
    asks: Ints,
    cuts: Ints,
) -> None:
    """Split `rows` so as to fit `wanted`, leaving `least` of them on each side.

    Bins are numbered on through all the inputs, each input's from its place in `starts`. The tree
    is a heap from node 1: a row goes from n to 2n + 1 if its bin of input `asks[n]` is above
    `cuts[n]`, else to 2n. Every row, drawn or not, gets its leaf in `nodes`. `tallies` is room
    for each node's sum and count in each bin.
    """
    for row in range(len(nodes)):
        nodes[row] = 1
    first = 1
    while first < len(asks):
        for node in range(first, 2 * first):
            for place in range(tallies.shape[1]):
                tallies[node, place, 0] = tallies[node, place, 1] = 0
        for row in rows:
            node, value = nodes[row], wanted[row]
            if node == 1 or node % 2 == 0:  # a right node is its parent less its sibling
                for column in range(bins.shape[1]):
                    tallies[node, bins[row, column], 0] += value
                    tallies[node, bins[row, column], 1] += 1
        for node in range(first, 2 * first):
            if node > 1 and node % 2:
                for place in range(tallies.shape[1]):
                    for part in range(2):
                        whole = tallies[node // 2, place, part]
                        tallies[node, place, part] = whole - tallies[node - 1, place, part]
            total = count = best = 0.0
            for place in range(starts[1]):
                total += tallies[node, place, 0]
                count += tallies[node, place, 1]
            asks[node], cuts[node] = 0, starts[1] - 1  # sends every row left
            for column in range(bins.shape[1] if count >= 2 * least else 0):
                left = below = 0.0
                for cut in range(starts[column], starts[column + 1] - 1):
                    left += tallies[node, cut, 0]
                    below += tallies[node, cut, 1]
                    gain, sizes = (left * count - total * below) ** 2, below * (count - below)
                    if gain > best * sizes and least <= below <= count - least:
                        asks[node], cuts[node], best = column, cut, gain / sizes * (1 + 1e-9)
        for row in range(len(nodes)):
            node = nodes[row]
            nodes[row] = 2 * node + (bins[row, asks[node]] > cuts[node])
        first *= 2
