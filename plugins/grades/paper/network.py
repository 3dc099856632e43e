"""The paper's perceptron: m inputs, m hidden units, one output, and no biases."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from esop.learning import Floats, Ints

THRESHOLD = 0.975  # the paper's p, midway between the ends of the linear activation's ramp
RAMP = 0.05
PENALTY = 400.0  # ours; it makes f about as large as in the paper
_ROWS_AT_ONCE = 4096


class Activation(StrEnum):
    SOFTSIGN = "softsign"
    LINEAR = "linear"  # in three pieces

    def apply(self, sums: Floats) -> Floats:
        shifted = sums - THRESHOLD
        if self is Activation.SOFTSIGN:
            return np.asarray(shifted / (abs(shifted) + 1))
        within = shifted.clip(-RAMP / 2, RAMP / 2)
        return np.asarray(within / RAMP + 0.5 + (shifted - within) / 1000)

    def spread(self, grades: int) -> tuple[float, float]:
        """(a, b) such that a·output + b is a place among the grades, which lie evenly (ours).

        They share softsign's whole range. The linear one's ramp is a hundredth as wide as a step
        of the search, so there they lie on the slope below it, 10 apart in the unit's sum.
        """
        if self is Activation.SOFTSIGN:
            return grades / 2, (grades - 1) / 2
        return 100, grades - 0.5


@dataclass(frozen=True)
class Perceptron:
    activation: Activation
    grades: int
    used: Ints  # places of its inputs among the table's
    weights: Floats  # a row a hidden unit, then the output's

    def predict(self, inputs: Floats) -> Floats:
        """Each row's place among the grades, from 0, unrounded."""
        fire, (scale, shift) = self.activation.apply, self.activation.spread(self.grades)
        pieces = np.array_split(inputs[:, self.used], len(inputs) // _ROWS_AT_ONCE + 1)
        sums = [fire(rows @ self.weights[:-1].T) @ self.weights[-1] for rows in pieces]
        return fire(np.concatenate(sums)) * scale + shift

    def objective(self, inputs: Floats, places: Floats) -> float:
        """The paper's f. Its table is lost; ours is 0 within half a grade, then a parabola
        that levels off at the length of the whole scale."""
        misses = abs(self.predict(inputs) - places).clip(0.5, self.grades)
        return float(PENALTY * (misses**2 - 0.25).mean())


def new_perceptron(activation: Activation, grades: int, used: Ints) -> Perceptron:
    return Perceptron(activation, grades, used, np.zeros((len(used) + 1, len(used))))
