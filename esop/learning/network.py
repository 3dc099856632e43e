"""A trained network and its answers. Using one needs numpy alone."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

import numpy as np

from esop.learning.arrays import Floats, Ints

_ROWS_AT_ONCE = 4096


class Activation(StrEnum):
    TANH = "tanh"
    LOGISTIC = "logistic"


class Output(StrEnum):
    LINEAR = "linear"  # numbers; squared error
    BOUNDED = "bounded"  # logistic units with squared error, as in the papers; numbers or classes
    LOGISTIC = "logistic"  # a logistic unit a class; cross-entropy
    SOFTMAX = "softmax"  # a unit a class; cross-entropy
    ORDERED = "ordered"  # a logistic unit for "above this class"; cross-entropy


@dataclass(frozen=True)
class Shape:
    hidden: tuple[int, ...] = (16,)  # units in each hidden layer; none gives a linear model
    output: Output = Output.LINEAR
    activation: Activation = Activation.TANH
    slope: float = 1.0  # `a` of the hidden units' 1 / (1 + e^(-a·u)) or tanh(a·u)
    rising: tuple[int, ...] = ()  # inputs that never lower a number or an ORDERED class

    @property
    def curve(self) -> tuple[float, float, float]:
        """(h, s, m) such that the activation is h·tanh(s·u) + m."""
        if self.activation is Activation.LOGISTIC:
            return 0.5, self.slope / 2, 0.5
        return 1.0, self.slope, 0.0


@dataclass(frozen=True)
class Scale:
    centre: Floats
    spread: Floats

    def apply(self, values: Floats) -> Floats:
        return (values - self.centre) / self.spread

    def undo(self, values: Floats) -> Floats:
        return values * self.spread + self.centre


@dataclass(frozen=True)
class ErrorCurve:
    """The error at each epoch: mean absolute for numbers, cross-entropy for classes."""

    training: Floats
    validation: Floats  # empty if no rows were held out


@dataclass(frozen=True)
class Network:
    """One network, or an ensemble whose outputs are averaged."""

    shape: Shape
    sizes: tuple[int, ...]  # of every layer, from the inputs to the outputs
    weights: Floats  # a row a member
    inputs: Scale
    targets: Scale
    curves: tuple[ErrorCurve, ...]  # one a member

    def predict_each(self, inputs: Floats) -> Floats:
        """Every member's outputs, as (members, rows, outputs). They differ where it is unsure."""
        outputs = np.empty((len(self.weights), len(inputs), self.sizes[-1]))
        for start in range(0, len(inputs), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            scaled = self.inputs.apply(inputs[rows])
            for member, weights in enumerate(self.weights):
                outputs[member, rows] = propagate(self.shape, self.sizes, weights, scaled)[-1]
        return self.targets.undo(outputs)

    def predict(self, inputs: Floats) -> Floats:
        """A number a row, or a row of numbers if it was trained on several."""
        outputs: Floats = self.predict_each(inputs).mean(axis=0)
        return outputs[:, 0] if self.sizes[-1] == 1 else outputs


@dataclass(frozen=True)
class Classifier:
    network: Network

    def chances(self, inputs: Floats) -> Floats:
        """A row of probabilities, one a class, for each row of inputs."""
        outputs: Floats = self.network.predict_each(inputs).mean(axis=0)
        if self.network.shape.output is Output.ORDERED:
            return np.diff(-np.minimum.accumulate(outputs, axis=1), prepend=-1, append=0) + 0.0
        outputs += 1e-12
        outputs /= outputs.sum(axis=1, keepdims=True)
        return outputs

    def predict(self, inputs: Floats) -> Ints:
        return self.choose(self.chances(inputs))

    def choose(self, chances: Floats) -> Ints:
        """The likeliest class; of ORDERED ones the median, which a rising input cannot lower."""
        ordered = self.network.shape.output is Output.ORDERED
        classes: Ints = (chances.cumsum(axis=1) > 0.5 if ordered else chances).argmax(axis=1)
        return classes


def split_layers(sizes: tuple[int, ...], weights: Floats) -> list[Floats]:
    """Views of each layer's (units, inputs + 1) matrix; the bias is last."""
    ends = np.cumsum([units * (count + 1) for count, units in pairwise(sizes)])
    parts = np.split(weights, ends[:-1])
    return [part.reshape(units, -1) for part, units in zip(parts, sizes[1:], strict=True)]


def propagate(
    shape: Shape, sizes: tuple[int, ...], weights: Floats, inputs: Floats
) -> list[Floats]:
    """The values of every layer, from the inputs to the outputs."""
    height, slope, middle = shape.curve
    *hidden, last = split_layers(sizes, weights)
    values = [inputs]
    for layer in hidden:
        sums = values[-1] @ layer[:, :-1].T + layer[:, -1]
        values.append(height * np.tanh(slope * sums) + middle)
    sums = values[-1] @ last[:, :-1].T + last[:, -1]
    if shape.output is Output.SOFTMAX:
        powers = np.exp(sums - sums.max(axis=1, keepdims=True))
        return [*values, powers / powers.sum(axis=1, keepdims=True)]
    return [*values, sums if shape.output is Output.LINEAR else 0.5 * np.tanh(sums / 2) + 0.5]
