"""Growing one tree of a random forest. Importing this loads numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from esop.learning import Floats, Ints


@njit(
    "i8(u4[:, ::1], i8[::1], i8[::1], i8[::1], i8, i8, u8, i8[:, ::1], f8[:, ::1], f8[:, ::1])",
    cache=True,
    error_model="numpy",
)
def grow(
    bins: NDArray[np.uint32],
    starts: Ints,
    labels: Ints,
    rows: Ints,
    tries: int,
    least: int,
    luck: np.uint64,
    nodes: Ints,
    counts: Floats,
    tallies: Floats,
) -> int:
    """Split `rows` by Gini's measure on the best of `tries` random inputs; give the tree's size.

    `bins` has a line an input. A line of `nodes` is the input asked, the bin above which a row
    goes right, the left child (the right one is next; 0 in a leaf), and the node's stretch of
    `rows`. `counts` gets each node's rows by class. `tallies` is room for them by bin.
    """
    classes, size, node = counts.shape[1], 1, 0
    nodes[0, 3], nodes[0, 4] = 0, len(rows)
    while node < size:
        first, end, total = nodes[node, 3], nodes[node, 4], counts[node]
        for label in range(classes):
            total[label] = 0
        for row in rows[first:end]:
            total[labels[row]] += 1
        best, ask, cut, count = 0.0, 0, 0, end - first
        mixed = count >= 2 * least and total[labels[rows[first]]] < count
        for attempt in range(4 * tries if mixed else 0):
            if attempt >= tries and best > 0:
                break
            luck = luck * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            column = int(np.int64(luck >> np.uint64(33))) % len(bins)
            for place in range(starts[column], starts[column + 1]):
                for label in range(classes):
                    tallies[place, label] = 0
            for row in rows[first:end]:
                tallies[bins[column, row], labels[row]] += 1
            for place in range(starts[column], starts[column + 1] - 1):
                below = left = right = 0.0
                for label in range(classes):
                    seen = tallies[place, label]
                    tallies[place + 1, label] += seen
                    below += seen
                    left += seen * seen
                    right += (total[label] - seen) ** 2
                if least <= below <= count - least:
                    purity = left / below + right / (count - below)
                    if purity > best:
                        best, ask, cut = purity, column, place
        nodes[node, 0], nodes[node, 1], nodes[node, 2] = ask, cut, size if best > 0 else 0
        if best > 0:
            middle = first
            for place in range(first, end):
                if bins[ask, rows[place]] <= cut:
                    rows[place], rows[middle] = rows[middle], rows[place]
                    middle += 1
            nodes[size, 3], nodes[size, 4] = first, middle
            nodes[size + 1, 3], nodes[size + 1, 4] = middle, end
            size += 2
        node += 1
    return size
