"""Grade forecasts beside scikit-learn, and the perceptron beside a full pass, on one thread.

    python benchmarks/grades.py [DATA] [--full]

DATA is a folder with student-mat.csv, higher_ed.csv and dropout.csv; docs/grades.md says where they
come from. Without it only made-up tables and scikit-learn's own are used. `--full` repeats the
folds with three seeds and the variants with twelve, and adds the largest table.
"""

import argparse
import tracemalloc
from pathlib import Path

import numpy as np
from grade_tables import PEERS, Task, other_tasks, score_peers, student_tasks
from learning import head, row, timed
from threadpoolctl import threadpool_limits

from esop.learning import make_table
from esop.plugins.grades.fitting import fit_grades
from esop.plugins.grades.paper.network import THRESHOLD, Activation, new_perceptron
from esop.plugins.grades.paper.training import Search, descend


def accuracy(tasks: list[Task], seeds: int) -> None:
    head("Right, %", "Plain", *PEERS, "ESOP", "Their CV, s", "Our fit, s", "Ratio")
    for task in tasks:
        folds, right = task.folds(seeds), []
        for train, test in folds:
            model = fit_grades(task.table.take(train), "target").model
            told = np.array(model.scale.grades)[model.forecast(task.table.take(test)).grades]
            right.append(told == task.truth[test])
        (scores, theirs), ours = (
            score_peers(task, folds),
            timed(fit_grades, task.table, "target")[1],
        )
        shares = [*scores.values(), np.concatenate(right).mean()]
        row(task.name, *(f"{100 * s:.1f}" for s in shares), theirs, ours, f"{theirs / ours:.1f}x")


def made_up(rows: int, amounts: int, flags: int):
    """Four grades that follow from six of the amounts."""
    random = np.random.default_rng(0)
    inputs = random.random((rows, amounts)) * random.choice([1, 5], amounts)
    ability = inputs[:, :6] @ random.normal(size=6)
    places = np.digitize(ability, np.quantile(ability, [0.15, 0.45, 0.8]))
    return np.hstack([inputs, random.random((rows, flags)) < 0.2]), places


def perceptron(seeds: int) -> None:
    inputs, places = made_up(101, 45, 188)
    blank = new_perceptron(Activation.SOFTSIGN, 4, np.arange(233))
    begun = descend(blank, inputs, places, Search(iterations=2000), 0)
    weights, (sums, sizes) = begun.perceptron.weights, np.empty((2, 101, 233))

    def full_passes() -> None:
        """With no allocation, and without the output's activation and penalty."""
        for _ in range(300):
            np.subtract(np.matmul(inputs, weights[:-1].T, out=sums), THRESHOLD, out=sums)
            np.add(np.abs(sums, out=sizes), 1, out=sizes)
            np.divide(sums, sizes, out=sums) @ weights[-1]

    search = begun.perceptron, inputs, places, Search(iterations=10_000), 1
    pairs = [(timed(descend, *search)[1] / 10_000, timed(full_passes)[1] / 300) for _ in range(7)]
    ours, full = np.median(pairs, axis=0) * 1e6
    gap = abs(begun.value - begun.perceptron.objective(inputs, places))
    head("101 x 233", "An iteration, µs", "A full pass, µs", "Ratio", "Difference in f")
    row("softsign", ours, full, f"{full / ours:.0f}x", f"{gap:.0e}")

    head("Variant", "To f = 100, s", "To f = 10, s", "Iterations to 10", "Runs that got there")
    for variant in (1, 2, 3, 4):
        near, far = (
            [
                timed(descend, blank, inputs, places, Search(variant, goal=goal), s)
                for s in range(seeds)
            ]
            for goal in (100, 10)
        )
        seconds = (np.mean([spent for _, spent in runs]) for runs in (near, far))
        iterations = round(np.mean([end.iterations for end, _ in far]))
        row(variant, *seconds, iterations, f"{sum(end.value <= 10 for end, _ in far)} of {seeds}")


def growth(sizes: int) -> None:
    head("Rows", "Fit, s", "Peak, MiB")
    for rows in (300, 3000, 30_000)[:sizes]:
        inputs, places = made_up(rows, 12, 8)
        table = make_table({f"x{n}": each for n, each in enumerate(inputs.T)} | {"grade": places})
        spent = timed(fit_grades, table, "grade")[1]
        tracemalloc.start()
        fit_grades(table, "grade")
        row(rows, spent, f"{tracemalloc.get_traced_memory()[1] / 2**20:.0f}")
        tracemalloc.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_args()
    others = list(other_tasks())
    fit_grades(others[0].table, "target")  # compiles the kernels
    if arguments.data:
        accuracy(list(student_tasks(arguments.data)), 3 if arguments.full else 1)
    if arguments.full or not arguments.data:
        accuracy(others, 1)
    perceptron(12 if arguments.full else 3)
    growth(3 if arguments.full else 2)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
