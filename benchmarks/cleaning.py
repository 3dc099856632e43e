"""The noise paper's two experiments, on made-up data of its form.

python benchmarks/cleaning.py [--full]
"""

import sys

import numpy as np
from learning import TEACHERS, as_table, friedman, head, programs, row

from esop.learning import (
    Cleaner,
    Roles,
    Shape,
    Training,
    find_suspects,
    relative_error,
    stability,
    train_network,
)

PAPERS_E = 0.0013, 0.339, 0.435, 0.477, 0.496, 0.515, 0.528, 0.536, 0.545, 0.550, 0.553
PAPERS_S = 0.011, 0.098, 0.266, 0.417, 0.506, 0.654, 0.906, 1.068, 1.091, 1.267, 1.473


def model_data(random):
    """200 shuffled rows of ten factors and Y. Of the paper's formulas only X2 = pq survives."""
    p, q = np.linspace(1, 7.8, 200), np.linspace(4.6, 1, 200)
    x = np.column_stack(
        [
            *(p + q**2, p * q, p / q, np.sqrt(p) + q, 2 + np.sin(p)),
            *(np.log(p + q), p**2 / 10, np.exp(q / 3), 3 + np.cos(2 * q), np.hypot(p, q)),
        ]
    )
    y = x[:, 1] / 2 + x[:, 2] * x[:, 4] / 3 + np.sqrt(x[:, 0] * x[:, 8]) + x[:, 6]
    return random.permutation(np.column_stack([x, y]))


def spoil(random, clean, count, centred=False):
    """Normal noise on X1, X5, X9 and Y, uniform on X3 and X7, in the first rows.

    The paper's grows the matrix's norm 1.7 times, so it lies about each column's mean. Centred
    noise is harder to see.
    """
    rows = clean.copy()
    normal, uniform = [0, 4, 8, 10], [2, 6]
    rows[:count, normal] += random.normal(size=(count, 4)) * clean.std(axis=0)[normal]
    rows[:count, uniform] += random.uniform(-1, 1, (count, 2)) * clean.std(axis=0)[uniform]
    if not centred:
        rows[:count, normal + uniform] += clean.mean(axis=0)[normal + uniform]
    return rows


def spoil_target(random, clean, most):
    rows = clean.copy()
    shares = random.choice([-1, 1], 40) * random.uniform(0.1, most, 40)
    rows[:40, -1] += shares * np.ptp(clean[:, -1])
    return rows


def noisy_teacher(random, whole):
    x = programs(random, 200)
    y = TEACHERS["a soft pass mark, then style"](x) + random.normal(0, 0.3, 200)
    return np.column_stack([x, y.round().clip(2, 5) if whole else y])


def stepped(random):
    x = programs(random, 200)
    return np.column_stack([x, TEACHERS["fails below 60% of tests"](x)])


SPOILED = {
    "The paper's noise": lambda r: spoil(r, model_data(r), 40),
    "The same, centred on zero": lambda r: spoil(r, model_data(r), 40, centred=True),
    "Only Y, by 10% to 50% of its range": lambda r: spoil_target(r, model_data(r), 0.5),
    "Only Y, by exactly 10%": lambda r: spoil_target(r, model_data(r), 0.1),
    "Only Y, ten independent inputs": lambda r: spoil_target(
        r, np.column_stack(friedman(r, 200, 0)), 0.5
    ),
}
CLEAN = {
    "The model data": model_data,
    "Ten independent inputs, noisy Y": lambda r: np.column_stack(friedman(r, 200, 1)),
    "A teacher with noise 0.3": lambda r: noisy_teacher(r, whole=False),
    "The same, whole marks": lambda r: noisy_teacher(r, whole=True),
    "An exact rule with a threshold": stepped,
}


def flagged(make, seeds, cleaner):
    for seed in range(seeds):
        rows = make(np.random.default_rng(seed))
        suspects = find_suspects(as_table(rows[:, :-1], rows[:, -1]), Roles("mark"), cleaner)
        yield np.array([suspect.row for suspect in suspects])


def clean(seeds):
    names = [f"`{cleaner}`: {what}" for cleaner in Cleaner for what in ("found", "lost")]
    head("40 of 200 rows spoiled", *names)
    for name, make in SPOILED.items():
        counts = [
            np.mean([[sum(f < 40), sum(f >= 40)] for f in flagged(make, seeds, cleaner)], axis=0)
            for cleaner in Cleaner
        ]
        row(name, *(f"{count:.1f}" for count in np.ravel(counts)))
    head("Nothing spoiled", "Flagged", "Worst seed")
    for name, make in CLEAN.items():
        shares = [len(found) / 200 for found in flagged(make, seeds, Cleaner.ROBUST)]
        row(name, f"{np.mean(shares):.1%}", f"{max(shares):.1%}")


def tabulate_noise():
    learned, clean = np.split(model_data(np.random.default_rng(0)), 2)
    training = Training(epochs=3000, decay=1e-5, bayesian=True)
    network = train_network(learned[:, :-1], learned[:, -1], Shape((10, 6)), training)
    spread, noisy = learned.std(axis=0), spoil(np.random.default_rng(1), clean, 100)
    head("w", "m", "E", "S", "J", "S of the rows", "The paper's E", "The paper's S")
    for tenths, (papers_e, papers_s) in enumerate(zip(PAPERS_E, PAPERS_S, strict=True)):
        rows = np.vstack([noisy[: 10 * tenths], clean[10 * tenths :]])
        outputs = network.predict(rows[:, :-1])
        e = relative_error(outputs, rows[:, -1])
        s = stability(rows[:, :-1] / spread[:-1], outputs / spread[-1])
        own = stability(rows[:, :-1] / spread[:-1], rows[:, -1] / spread[-1])
        m = np.linalg.norm(rows) / np.linalg.norm(clean)
        row(f"{tenths / 10:.1f}", m, f"{e:.4f}", s, f"{e * s:.4f}", own, str(papers_e), papers_s)


if __name__ == "__main__":
    clean(30 if "--full" in sys.argv else 10)
    tabulate_noise()
