"""Kohonen's rule, a row at a time. Importing this loads numba."""

import math

from numba import njit

from esop.learning import Floats, Ints


@njit("void(f8[:, ::1], f8[:, ::1], f8[:, ::1], i8[::1], f8[::1], f8[::1], f8[::1])", cache=True)
def adapt(
    weights: Floats,
    places: Floats,
    rows: Floats,
    order: Ints,
    rates: Floats,
    widths: Floats,
    pulls: Floats,
) -> None:
    """w ← w + e(t)·h(t)·(x − w), for the rows in `order`. `pulls` is room for a number a unit.

    The neighbourhood h is Gaussian in the distance between `places`, which may be `weights`.
    """
    for step in range(len(order)):
        row, winner, least = order[step], 0, math.inf
        for unit in range(len(weights)):
            distance = 0.0
            for column in range(weights.shape[1]):
                distance += (rows[row, column] - weights[unit, column]) ** 2
            if distance < least:
                winner, least = unit, distance
        sharpness = 0.5 / widths[step] ** 2
        for unit in range(len(weights)):
            reach = 0.0
            for column in range(places.shape[1]):
                reach += sharpness * (places[unit, column] - places[winner, column]) ** 2
            pulls[unit] = rates[step] * math.exp(-reach) if reach < 9 else 0.0
        for unit in range(len(weights)):
            if pulls[unit]:
                for column in range(weights.shape[1]):
                    gap = rows[row, column] - weights[unit, column]
                    weights[unit, column] += pulls[unit] * gap
