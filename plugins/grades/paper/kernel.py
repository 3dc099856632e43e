"""The paper's sparse random search. Importing this loads numba.

Every row's sums are kept, so trying a change costs only the hidden units that it touches. Arrays
have a line a unit or an input and a column a row, so that the inner loops run on vectors.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from esop.learning import Floats, Ints
from esop.plugins.grades.paper.network import PENALTY, RAMP, THRESHOLD

compiled = njit(cache=True, error_model="numpy", fastmath={"contract", "reassoc", "nnan", "nsz"})


class State(NamedTuple):
    weights: Floats
    inputs: Floats
    places: Floats  # of the true grades
    sums: Floats  # of each hidden unit, then of the output
    outputs: Floats  # of each hidden unit
    linear: bool
    scale: float
    shift: float
    grades: int
    units: Ints  # Δ: the weights' rows,
    sources: Ints  # their columns,
    amounts: Floats  # and what is added to each
    firsts: Ints  # each hidden unit's first change in Δ; -1 between evaluations
    nexts: Ints  # each change's next of the same unit
    touched: Ints
    line: Floats  # one hidden unit's sums as tried
    total: Floats  # the output's


@compiled
def _fire(total: float, linear: bool) -> float:
    shifted = total - THRESHOLD
    if linear:
        within = min(max(shifted, -RAMP / 2), RAMP / 2)
        return within * (1 / RAMP) + 0.5 + (shifted - within) * 0.001
    return shifted / (abs(shifted) + 1)


@compiled
def attempt(state: State, count: int, factor: float, best: float) -> float:
    """f after a step of `factor` times Δ's first `count` changes, which is kept if below `best`."""
    weights, inputs, places, sums, outputs, linear, scale, shift, grades = state[:9]
    units, sources, amounts, firsts, nexts, touched, line, total = state[9:]
    width, rows, used, value = len(inputs), len(line), 0, 0.0
    for change in range(count):
        hidden = sources[change] if units[change] == width else units[change]
        touched[used] = hidden
        used += firsts[hidden] < 0
        nexts[change], firsts[hidden] = firsts[hidden], change
    for keep in range(2):  # a look, and the same again if the step is to be kept
        for row in range(rows):
            total[row] = sums[width, row]
        for slot in range(used):
            hidden = touched[slot]
            old = new = weights[width, hidden]
            change, fresh = firsts[hidden], True
            while change >= 0:
                source, step = sources[change], amounts[change] * factor
                if keep:
                    weights[units[change], source] += step
                if units[change] == width:
                    new, step = new + step, 0.0
                if fresh:
                    for row in range(rows):
                        line[row] = sums[hidden, row] + step * inputs[source, row]
                else:
                    for row in range(rows):
                        line[row] += step * inputs[source, row]
                change, fresh = nexts[change], False
            for row in range(rows):
                total[row] += new * _fire(line[row], linear) - old * outputs[hidden, row]
            for row in range(rows * keep):
                sums[hidden, row], outputs[hidden, row] = line[row], _fire(line[row], linear)
        for row in range(rows * keep):
            sums[width, row] = total[row]
        value = 0.0
        for row in range(len(places)):
            miss = _fire(total[row], linear) * scale + shift - places[row]
            value += max(min(miss * miss, grades * grades) - 0.25, 0.0)
        value *= PENALTY / len(places)
        if value >= best:
            break
    for slot in range(used):
        firsts[touched[slot]] = -1
    return value


@compiled
def _draw(width: int) -> tuple[int, int, float]:
    """A weight's unit and source, and a number from -5 to 5 with three decimals."""
    luck = np.random.random() * (width + 1)  # its 53 bits are enough for all three
    unit = int(luck)
    luck = (luck - unit) * width
    source = int(luck)
    return unit, source, (int((luck - source) * 10_001) - 5000) * 0.001


@compiled
def search(
    state: State, goal: float, iterations: int, quarter: bool, alter: int, reach: int, seed: int
) -> tuple[float, int]:
    """Go on until f is at most `goal`. Gives f and the iterations spent."""
    np.random.seed(seed)
    units, sources, amounts, width = state.units, state.sources, state.amounts, len(state.inputs)
    value = attempt(state, len(units), 0.0, 0.0)
    for iteration in range(iterations):
        if value <= goal:
            return value, iteration
        count = 1 + int(np.random.random() * len(units))
        for change in range(count):
            units[change], sources[change], amounts[change] = _draw(width)
        bar = value * (1 - 1e-9)  # rounding is no gain
        found = attempt(state, count, 1.0, bar)
        if found >= bar:
            continue
        value, factor, spent = found, 0.5, 0.0
        while spent < reach:
            factor *= 2
            spent += factor
            bar = value * (1 - 1e-9)
            found = attempt(state, count, factor, bar)
            if found < bar:
                value = found
                continue
            spent += 7
            if factor <= 1:
                for _ in range(alter):
                    change = int(np.random.random() * count)
                    units[change], sources[change], amounts[change] = _draw(width)
            elif quarter:
                factor /= 4
    return value, iterations
