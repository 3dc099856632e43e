"""The network's compiled passes. Importing this loads numba, so only training does.

Rows go through in blocks, with a line of the block for each unit, so that every inner loop runs
along the rows and is vectorised. Each layer's weights are a matrix of (units, inputs + 1), the
bias last, and the matrices lie end to end in one array.
"""

import numpy as np
from numba import njit

from esop.learning.arrays import Ints, Singles

SQUARED, LOGISTIC_SQUARED, LOGISTIC_ENTROPY, SOFTMAX_ENTROPY = range(4)
MEASURE, GRADIENT, MOMENTUM, ADAM = range(4)

_F = np.float32
_FAST = {"reassoc", "contract", "arcp", "nsz"}  # infinities and NaN keep their meaning
_part = njit(fastmath=_FAST, error_model="numpy")


@njit("void(f4[:, ::1], i8, i8, i8, f4[::1], i8, i8)", fastmath=_FAST, cache=True)
def _combine(
    lines: Singles, into: int, first: int, count: int, weights: Singles, at: int, stride: int
) -> None:
    """Add to one line `count` others, each times its weight. Four at once spare the stores."""
    whole = count - count % 4
    for i in range(0, whole, 4):
        w, line = at + i * stride, first + i
        a, b = weights[w], weights[w + stride]
        c, d = weights[w + 2 * stride], weights[w + 3 * stride]
        for row in range(lines.shape[1]):
            lines[into, row] += (a * lines[line, row] + b * lines[line + 1, row]) + (
                c * lines[line + 2, row] + d * lines[line + 3, row]
            )
    for i in range(whole, count):
        a = weights[at + i * stride]
        for row in range(lines.shape[1]):
            lines[into, row] += a * lines[first + i, row]


@_part
def _forward(lines: Singles, weights: Singles, sizes: Ints, curve: Singles) -> None:
    """The last layer is left as sums. `curve` is as `Shape.curve`."""
    height, slope, middle = curve[0], curve[1], curve[2]
    first = at = 0
    for layer in range(1, len(sizes)):
        count = sizes[layer - 1]
        for unit in range(first + count, first + count + sizes[layer]):
            bias = weights[at + count]
            for row in range(lines.shape[1]):
                lines[unit, row] = bias
            _combine(lines, unit, first, count, weights, at, 1)
            at += count + 1
            if layer < len(sizes) - 1:
                for row in range(lines.shape[1]):
                    # Lambert's fraction for tanh, within 1e-4: the library's is not vectorised.
                    u = min(max(slope * lines[unit, row], _F(-4.97)), _F(4.97))
                    s = u * u
                    above = u * (_F(135135) + s * (_F(17325) + s * (_F(378) + s)))
                    below = _F(135135) + s * (_F(62370) + s * (_F(3150) + s * _F(28)))
                    lines[unit, row] = middle + height * above / below
        first += count


@_part
def _blame(lines: Singles, targets: Singles, filled: int, loss: int) -> float:
    """Put the loss's slope by each output sum in the last lines, and return the rows' error."""
    outputs, error = len(targets), 0.0
    sums, slopes = len(lines) // 2 - outputs, len(lines) - outputs
    for row in range(filled):
        top, total = lines[sums, row], _F(0)
        if loss == SOFTMAX_ENTROPY:
            for k in range(outputs):
                top = max(top, lines[sums + k, row])
            for k in range(outputs):
                total += np.exp(lines[sums + k, row] - top)
        for k in range(outputs):
            u, wanted = lines[sums + k, row], targets[k, row]
            if loss == SQUARED:
                slope = u - wanted
                error += abs(slope)
            elif loss == SOFTMAX_ENTROPY:
                slope = np.exp(u - top) / total - wanted
                if wanted:
                    error += np.log(total) + top - u
            else:
                tail = np.exp(-min(abs(u), _F(30)))
                y = (_F(1) if u > 0 else tail) / (_F(1) + tail)
                slope = y - wanted
                if loss == LOGISTIC_SQUARED:
                    error += abs(slope)
                    slope *= y * (_F(1) - y)
                else:
                    error += max(u, _F(0)) - u * wanted + np.log(_F(1) + tail)
            lines[slopes + k, row] = slope
    for k in range(outputs):
        for row in range(filled, lines.shape[1]):
            lines[slopes + k, row] = 0
    return error


@_part
def _backward(
    lines: Singles, weights: Singles, sizes: Ints, curve: Singles, gradient: Singles
) -> None:
    """Add the block's gradient. A unit's slopes are half of `lines` below its values."""
    height, slope, middle = curve[0], curve[1], curve[2]
    half = len(lines) // 2
    end, at = half, len(weights)
    for layer in range(len(sizes) - 1, 0, -1):
        units, count = sizes[layer], sizes[layer - 1]
        end -= units
        at -= units * (count + 1)
        first, whole = end - count, count - count % 4
        for unit in range(units):
            blamed, w = half + end + unit, at + unit * (count + 1)
            for i in range(0, whole, 4):
                a = b = c = d = _F(0)
                for row in range(lines.shape[1]):
                    blame = lines[blamed, row]
                    a += blame * lines[first + i, row]
                    b += blame * lines[first + i + 1, row]
                    c += blame * lines[first + i + 2, row]
                    d += blame * lines[first + i + 3, row]
                gradient[w + i] += a
                gradient[w + i + 1] += b
                gradient[w + i + 2] += c
                gradient[w + i + 3] += d
            for i in range(whole, count + 1):
                a = _F(0)
                for row in range(lines.shape[1]):
                    a += lines[blamed, row] * (lines[first + i, row] if i < count else _F(1))
                gradient[w + i] += a
        for i in range(count if layer > 1 else 0):
            into = half + first + i
            for row in range(lines.shape[1]):
                lines[into, row] = 0
            _combine(lines, into, half + end, units, weights, at + i, count + 1)
            for row in range(lines.shape[1]):
                y = lines[first + i, row] - middle
                lines[into, row] *= slope * (height - y * y / height)


@njit(
    "f8(f4[::1], f4[:, ::1], f4[:, ::1], f4[:, :, ::1], f4[:, :, ::1], i8, i8[::1], i8[::1],"
    " f4[::1], i8, i8, f4, f4)",
    cache=True,
    fastmath=_FAST,
    error_model="numpy",
    nogil=True,
)
def sweep(
    weights: Singles,
    state: Singles,
    lines: Singles,
    inputs: Singles,
    targets: Singles,
    rows: int,
    order: Ints,
    sizes: Ints,
    curve: Singles,
    loss: int,
    mode: int,
    rate: float,
    momentum: float,
) -> float:
    """Pass the blocks in `order`, and return the mean error of their `rows` rows.

    `state` holds, for each weight: the gradient, its running mean and mean square, the decay,
    and the least value allowed. GRADIENT leaves the sum over all rows there; MOMENTUM and ADAM
    step after each block.
    """
    gradient, width, error = state[0], lines.shape[1], 0.0
    for block in order:
        filled = min(width, rows - block * width)
        for i in range(sizes[0]):
            for row in range(width):
                lines[i, row] = inputs[block, i, row]
        _forward(lines, weights, sizes, curve)
        error += _blame(lines, targets[block], filled, loss)
        if mode != MEASURE:
            _backward(lines, weights, sizes, curve, gradient)
        if mode >= MOMENTUM:
            for w in range(len(weights)):
                slope = state[0, w] / _F(width) + state[3, w] * weights[w]
                step = _F(momentum) * state[1, w] + slope
                state[0, w], state[1, w] = 0, step if abs(step) > _F(1e-15) else _F(0)
                if mode == ADAM:
                    state[2, w] = _F(0.99) * state[2, w] + _F(0.01) * slope * slope + _F(1e-14)
                    step *= _F(1 - momentum) / np.sqrt(state[2, w])
                moved = max(weights[w] - _F(rate) * step, state[4, w])
                weights[w] = moved if abs(moved) > _F(1e-10) else _F(0)  # denormals are slow
    return error / rows
