"""Bayesian regularisation: the weight decay that the data support, after MacKay (1992)."""

import numpy as np

from esop.learning.arrays import Floats
from esop.learning.network import Output, Shape, propagate, split_layers

_SAMPLED = 200  # pairs of a row and an output that stand for all, to bound the eigenproblem


def estimate_decay(
    shape: Shape,
    sizes: tuple[int, ...],
    weights: Floats,
    inputs: Floats,
    targets: Floats,
    decay: float,
) -> float:
    """The next decay: noise · γ / |w|² a row, where γ counts the weights that the data fix."""
    height, slope, middle = shape.curve
    layers, values = split_layers(sizes, weights), propagate(shape, sizes, weights, inputs)
    rows, outputs = np.divmod(np.arange(min(targets.size, _SAMPLED)), sizes[-1])
    squared = shape.output in (Output.LINEAR, Output.BOUNDED)
    slopes = np.eye(sizes[-1])[outputs]
    if shape.output is not Output.LINEAR:
        y = values[-1][rows]
        slopes *= y * (1 - y) if squared else np.sqrt(y * (1 - y))

    # J·Jᵀ has the eigenvalues of the Gauss-Newton matrix Jᵀ·J, whatever the number of weights.
    gram = np.zeros((len(rows), len(rows)))
    for layer, feeding in zip(layers[::-1], values[-2::-1], strict=True):
        fed = feeding[rows]
        gram += (slopes @ slopes.T) * (fed @ fed.T)
        slopes = slopes @ layer[:, :-1] * slope * (height - (fed - middle) ** 2 / height)
    curvatures = np.linalg.eigvalsh(gram).clip(0) * sizes[-1] / len(rows)
    fixed = (curvatures / (curvatures + decay)).sum()

    noise = ((values[-1] - targets) ** 2).sum() / max(targets.size - fixed, 1) if squared else 1
    size = sum((layer[:, :-1] ** 2).sum() for layer in layers) + 1e-12
    # A few large weights come before a good fit, so the decay may only triple at a time.
    return float(np.clip(noise * fixed / size / len(inputs), max(decay / 10, 1e-9), decay * 3))
