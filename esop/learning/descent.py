"""One network's weights on their way down the error, an epoch at a time."""

from itertools import pairwise

import numpy as np

from esop.learning import kernels
from esop.learning.arrays import Floats, Ints, Singles
from esop.learning.network import Output, Shape, split_layers

_LOSSES = {
    Output.LINEAR: kernels.SQUARED,
    Output.BOUNDED: kernels.LOGISTIC_SQUARED,
    Output.LOGISTIC: kernels.LOGISTIC_ENTROPY,
    Output.ORDERED: kernels.LOGISTIC_ENTROPY,
    Output.SOFTMAX: kernels.SOFTMAX_ENTROPY,
}


class Blocks:
    """Rows laid out for the kernel, `width` to a block."""

    def __init__(self, inputs: Floats, targets: Floats, width: int) -> None:
        self.rows, self.width = len(inputs), width
        self.order: Ints = np.arange(-(-self.rows // width))
        self.inputs, self.targets = self._pack(inputs), self._pack(targets)

    def _pack(self, values: Floats) -> Singles:
        padded = np.zeros((len(self.order) * self.width, values.shape[1]), np.float32)
        padded[: self.rows] = values
        return padded.reshape(len(self.order), self.width, -1).transpose(0, 2, 1).copy()


class Descent:
    """Each way of stepping passes all the blocks once, and returns their mean error."""

    def __init__(
        self, shape: Shape, sizes: tuple[int, ...], width: int, random: np.random.Generator
    ) -> None:
        total = sum(units * (count + 1) for count, units in pairwise(sizes))
        weights, decayed, least = random.normal(size=total), np.ones(total), np.full(total, -np.inf)
        height, slope, _ = shape.curve
        for layer in split_layers(sizes, weights):
            layer *= 0.5 / np.sqrt(layer.shape[1] * height * slope)
        for layer in split_layers(sizes, decayed):
            layer[:, -1] = 0
        if shape.rising:  # no path from such an input has a negative weight
            first, *later = split_layers(sizes, least)
            first[:, shape.rising] = 0
            for layer in later:
                layer[:, :-1] = 0
        self.weights: Singles = np.where(least == 0, abs(weights), weights).astype(np.float32)
        self._decayed = decayed
        self._state = np.zeros((5, total), np.float32)
        self._state[4] = least
        self._steps = np.full(total, 0.05, np.float32)
        self._lines = np.zeros((2 * sum(sizes), width), np.float32)
        self._sizes, self._curve = np.array(sizes), np.array(shape.curve, np.float32)
        self._loss = _LOSSES[shape.output]

    def set_decay(self, decay: float) -> None:
        self._state[3] = decay * self._decayed

    def measure(self, blocks: Blocks) -> float:
        return self._sweep(blocks, kernels.MEASURE)

    def gradient(self, blocks: Blocks) -> tuple[Singles, float]:
        """Of the mean loss plus decay/2 · |w|², and the error."""
        self._state[0] = 0
        error = self._sweep(blocks, kernels.GRADIENT)
        return self._state[0] / blocks.rows + self._state[3] * self.weights, error

    def step_with_momentum(self, blocks: Blocks, rate: float, momentum: float) -> float:
        return self._sweep(blocks, kernels.MOMENTUM, rate, momentum)

    def step_by_adam(self, blocks: Blocks, rate: float, momentum: float) -> float:
        return self._sweep(blocks, kernels.ADAM, rate, momentum)

    def step_by_rprop(self, blocks: Blocks) -> float:
        """iRprop⁻ of Igel and Hüsken: a step grows while its slope keeps its sign."""
        gradient, error = self.gradient(blocks)
        signs, least = np.sign(gradient), self._state[4]
        signs[(self.weights <= least) & (signs > 0)] = 0
        turn = signs * self._state[1]
        self._steps[turn > 0] *= 1.2
        self._steps[turn < 0] *= 0.7  # theirs is 0.5, which learns a rare class more slowly
        np.clip(self._steps, 1e-6, 0.5, out=self._steps)
        signs[turn < 0] = 0
        self._state[1] = signs
        np.maximum(self.weights - signs * self._steps, least, out=self.weights)
        return error

    def _sweep(self, blocks: Blocks, mode: int, rate: float = 0, momentum: float = 0) -> float:
        return kernels.sweep(
            self.weights,
            self._state,
            self._lines,
            blocks.inputs,
            blocks.targets,
            blocks.rows,
            blocks.order,
            self._sizes,
            self._curve,
            self._loss,
            mode,
            rate,
            momentum,
        )
