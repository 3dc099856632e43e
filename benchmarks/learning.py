"""The mark model and the network beside scikit-learn, on one thread.

    python benchmarks/learning.py [DATA] [--full]

DATA is a folder with menagerie_metrics.csv, student-mat.csv and higher_ed.csv; docs/learning.md
says where they come from. Without it only the made-up tables are used.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import RidgeCV
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from esop.learning import (
    Fitting,
    Method,
    Roles,
    Shape,
    Trainer,
    Training,
    choose_rows,
    fit_marks,
    make_folds,
    make_table,
    open_table,
    predict_unseen,
    train_network,
)

PEERS = {
    "Ridge": lambda: make_pipeline(StandardScaler(), RidgeCV(np.logspace(-2, 4, 13))),
    "MLP": lambda: make_pipeline(
        StandardScaler(),
        MLPRegressor(hidden_layer_sizes=16, solver="lbfgs", alpha=10, random_state=0),
    ),
    "Forest": lambda: RandomForestRegressor(200, min_samples_leaf=3, random_state=0),
    "Boosting": lambda: HistGradientBoostingRegressor(random_state=0),
}
PENALTY = 0.6  # on the weights, for both sides of the race
CRITERIA = "tests", "minutes", "complexity", "comments", "volume"


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def row(*cells):
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def head(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def programs(random, count):
    """Made-up criteria, each from 0 to 1. Two programs in five pass every test."""
    inputs = random.random((count, 5))
    inputs[:, 0] = np.where(random.random(count) < 0.4, 1, inputs[:, 0].round(1))
    return inputs


def style(x):
    return 0.5 * x[:, 3] + 0.3 * (1 - x[:, 2]) + 0.2 * (1 - x[:, 1])


TEACHERS = {
    "style counts as far as tests pass": lambda x: 2 + 3 * x[:, 0] ** 2 * (0.5 + 0.5 * style(x)),
    "a soft pass mark, then style": lambda x: (
        2 + (1 + 2 * style(x)) / (1 + np.exp(-12 * (x[:, 0] - 0.55)))
    ),
    "likes middling comments": lambda x: (
        2 + 2 * x[:, 0] + np.sin(np.pi * x[:, 3]) * (1 - 0.6 * x[:, 2])
    ),
    "fails below 60% of tests": lambda x: np.where(x[:, 0] < 0.6, 2, 2 + x[:, 0] + 2 * style(x)),
}


def as_table(inputs, targets, names=None):
    names = names or [f"x{place}" for place in range(inputs.shape[1])]
    return make_table({**dict(zip(names, inputs.T, strict=True)), "mark": targets})


def friedman(random, rows, noise):
    x = random.random((rows, 10))
    y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3]
    return x, y + 5 * x[:, 4] + random.normal(0, noise, rows)


def tables(data):
    """Name, table, target, and the columns of numbers that the peers get one-hot."""
    if data:
        table = open_table("", (data / "menagerie_metrics.csv").read_bytes())
        table = table.take(table.numbers("bare_template") == 0).without(
            "project", "bare_template", "correctness", "elegance", "readability", "documentation"
        )
        yield "Menagerie", table.without("group"), "overall", ()
        yield "Menagerie with `group`", table, "overall", ("group",)
        yield "student-mat", open_table("", (data / "student-mat.csv").read_bytes()), "G3", ()
        table = open_table("", (data / "higher_ed.csv").read_bytes()).without("STUDENTID")
        yield "higher_ed", table, "GRADE", ("COURSE ID",)
    random = np.random.default_rng(0)
    yield "made up: Friedman's, 200 rows", as_table(*friedman(random, 200, 1)), "mark", ()
    x = random.normal(size=(100, 12))
    y = x @ random.normal(0, 0.3, 12) + random.normal(size=100)
    yield "made up: a noisy line, 100 rows", as_table(x, y), "mark", ()
    x = programs(random, 120)
    y = TEACHERS["fails below 60% of tests"](x) + random.normal(0, 0.3, 120)
    yield "made up: whole marks, 120 rows", as_table(x, y.round().clip(2, 5)), "mark", ()


def peer_inputs(table, coded):
    return np.column_stack(
        [
            column.numbers
            if column.is_numeric and column.name not in coded
            else np.array(column.labels())[:, None] == np.unique(column.labels())
            for column in table.columns
        ]
    )


def try_peers(inputs, targets, seed):
    def error(make):
        def predict(train, test):
            return make().fit(inputs[train], targets[train]).predict(inputs[test])

        return abs(predict_unseen(make_folds(len(targets), 5, seed), predict) - targets).mean()

    return [error(make) for make in PEERS.values()]


def compare_accuracy(data, seeds):
    head(
        "Mean absolute error",
        "Mean",
        *PEERS,
        "`linear`",
        "`network`",
        "Default",
        "Its fit, s",
        "Faster than choosing",
    )
    for name, table, target, coded in tables(data):
        inputs, targets, results = (
            peer_inputs(table.without(target), coded),
            table.numbers(target),
            [],
        )
        for seed in range(seeds):
            peers, choosing = timed(try_peers, inputs, targets, seed)
            model, seconds = timed(fit_marks, table, Roles(target), Fitting(seed=seed))
            named = [
                fit_marks(table, Roles(target), Fitting(method, seed)).report.error
                for method in (Method.LINEAR, Method.NETWORK)
            ]
            report = model.report
            results.append([report.baseline_error, *peers, *named, report.error, seconds, choosing])
        *errors, seconds, choosing = np.mean(results, axis=0)
        row(name, *errors, f"{seconds:.2f}", f"{choosing / seconds:.1f}x")


def follow_teachers(seeds):
    head(
        "Made-up teacher, 60 marks",
        "Within half a grade",
        "Worst seed",
        "Marks in the 80% interval",
    )
    for name, rule in TEACHERS.items():
        near, held = [], []
        for seed in range(seeds):
            random = np.random.default_rng(seed)
            x = programs(random, 560)
            marks = (rule(x) + random.normal(0, 0.3, len(x))).clip(2, 5)
            table = as_table(x, marks, CRITERIA)
            model = fit_marks(table.take(np.arange(60)), Roles("mark", rising="tests"))
            told = model.suggest(table.take(np.arange(60, 560)))
            near.append(np.mean(abs(told.marks - rule(x[60:])) <= 0.5))
            held.append(np.mean((told.low <= marks[60:]) & (marks[60:] <= told.high)))
        row(name, f"{np.mean(near):.1%}", f"{min(near):.1%}", f"{np.mean(held):.0%}")


def choose_or_draw(seeds):
    """Twenty of 200 programs are marked, ten at a time; the error is against the exact rule."""
    head("Made-up teacher, 20 marks", "Drawn at random", "Chosen")
    roles = Roles("mark", rising="tests")
    for name, rule in TEACHERS.items():
        errors = []
        for seed in range(seeds):
            random = np.random.default_rng(seed)
            x = programs(random, 200)
            marks = rule(x) + random.normal(0, 0.3, 200)
            drawn, chosen = np.where(np.arange(200) < 20, marks, np.nan), np.full(200, np.nan)
            for _ in range(2):
                asked = choose_rows(as_table(x, chosen, CRITERIA), roles, 10)
                chosen[asked] = marks[asked]
            for known in drawn, chosen:
                table = as_table(x, known, CRITERIA)
                errors.append(abs(fit_marks(table, roles).predict(table) - rule(x)).mean())
        row(name, np.mean(errors[::2]), np.mean(errors[1::2]))


def race(rows, hidden):
    """Ours doubles its epochs until it is as good on unseen rows as the better of two solvers."""
    random = np.random.default_rng(1)
    x, y = friedman(random, rows + 2000, 1)
    x, y = (x - x.mean(axis=0)) / x.std(axis=0), (y - y.mean()) / y.std()

    def error(model):
        return abs(model.predict(x[rows:]) - y[rows:]).mean()

    def theirs(solver, **settings):
        model = MLPRegressor(
            hidden_layer_sizes=hidden, activation="tanh", solver=solver, random_state=0, **settings
        )
        model, seconds = timed(model.fit, x[:rows], y[:rows])
        return error(model), seconds

    def ours(epochs):
        rate = 0.05 if rows < 1000 else 0.02
        training = Training(Trainer.ADAM, epochs, rate, decay=max(PENALTY / rows, Training.decay))
        model, seconds = timed(train_network, x[:rows], y[:rows], Shape(hidden), training)
        return error(model), seconds

    goal, seconds = min(theirs("adam"), theirs("lbfgs", alpha=PENALTY))
    for epochs in 2 ** np.arange(1, 12):
        reached, taken = ours(int(epochs))
        if reached <= goal:
            break
    shape = "-".join(map(str, (10, *hidden, 1)))
    row(f"{rows:,} rows, {shape}", goal, seconds, reached, taken, f"{seconds / taken:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--full", action="store_true", help="more seeds")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", module="sklearn")
    for method in Method:  # load the kernels
        fit_marks(
            as_table(*friedman(np.random.default_rng(0), 20, 1)), Roles("mark"), Fitting(method)
        )
    with threadpool_limits(1):
        compare_accuracy(options.data, 10 if options.full else 3)
        follow_teachers(20 if options.full else 10)
        choose_or_draw(20 if options.full else 10)
        head("One network", "MLP's error", "s", "Our error", "s", "Faster")
        for hidden in [(16,), (32, 16), (100,)]:
            for rows in 200, 20_000:
                race(rows, hidden)


if __name__ == "__main__":
    main()
