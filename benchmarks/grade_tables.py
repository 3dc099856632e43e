"""The tables on which grade forecasts are measured, and scikit-learn's scores on them."""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from esop.learning import Floats, Fold, Ints, Table, make_folds, make_table, open_table

LEVELS = [10, 12, 14, 16]  # where student-mat's five levels begin, as its authors set them
PEERS: dict[str, Callable[[], Any]] = {
    "Forest": lambda: RandomForestClassifier(200, min_samples_leaf=3, random_state=0),
    "Boosting": lambda: HistGradientBoostingClassifier(random_state=0),
    "MLP": lambda: make_pipeline(
        StandardScaler(), MLPClassifier((16,), solver="lbfgs", alpha=10, random_state=0)
    ),
}


@dataclass(frozen=True)
class Task:
    name: str
    table: Table  # its target is "target"
    seeds: int

    @property
    def truth(self) -> Any:
        return np.array(self.table.column("target").cells())

    def folds(self, seeds: int) -> list[Fold]:
        return [f for s in range(min(seeds, self.seeds)) for f in make_folds(len(self.table), 5, s)]

    def matrix(self) -> Floats:
        """Numbers as they are; words and the course's code as an input a label."""
        parts = []
        for column in self.table.without("target").columns:
            if column.is_numeric and column.name != "COURSE ID":
                parts.append(column.numbers[:, None])
            else:
                parts.append(np.eye(len(column.texts))[column.codes])
        return np.hstack(parts)


def with_target(table: Table, name: str, values: Any = None, *dropped: str) -> Table:
    cells = {column.name: column.cells() for column in table.without(name, *dropped).columns}
    return make_table(cells | {"target": table.column(name).cells() if values is None else values})


def student_tasks(data: Path) -> Iterator[Task]:
    def read(name: str) -> Table:
        return open_table(name, (data / name).read_bytes())

    pupils = read("student-mat.csv")
    levels = np.digitize(pupils.numbers("G3"), LEVELS)
    yield Task("student-mat", with_target(pupils, "G3", levels), 3)
    yield Task("student-mat without G1, G2", with_target(pupils, "G3", levels, "G1", "G2"), 3)
    yield Task("higher_ed", with_target(read("higher_ed.csv"), "GRADE", None, "STUDENTID"), 3)
    yield Task("dropout", with_target(read("dropout.csv"), "Status"), 1)


def other_tasks() -> Iterator[Task]:
    """Tables that played no part in the design."""
    for name, load in (
        ("wine", load_wine),
        ("cancer", load_breast_cancer),
        ("diabetes", load_diabetes),
    ):
        inputs, target = load(return_X_y=True)
        if name == "diabetes":  # in four ordered grades
            target = np.digitize(target, np.quantile(target, [0.25, 0.5, 0.75]))
        else:
            target = [f"class {label}" for label in target]
        columns = {f"x{place}": values for place, values in enumerate(inputs.T)}
        yield Task(name, make_table(columns | {"target": target}), 1)


def score_peers(task: Task, folds: list[Fold]) -> tuple[dict[str, float], float]:
    """Each one's share of right answers, and the CPU seconds of one 5-fold round of all three."""
    inputs, truth, start = task.matrix(), task.truth, time.process_time()

    def score(answer: Callable[[Ints, Ints], Any]) -> float:
        return float(np.concatenate([answer(*fold) == truth[fold.test] for fold in folds]).mean())

    def commonest(train: Ints, test: Ints) -> Any:
        values, counts = np.unique(truth[train], return_counts=True)
        return values[counts.argmax()]

    def peer(make: Callable[[], Any]) -> float:
        return score(lambda a, b: make().fit(inputs[a], truth[a]).predict(inputs[b]))

    scores = {"Plain": score(commonest)}
    if task.table.find("G2"):
        scores["Plain"] = score(
            lambda _, test: np.digitize(task.table.numbers("G2")[test], LEVELS).astype(str)
        )
    with warnings.catch_warnings(action="ignore"):
        scores |= {name: peer(make) for name, make in PEERS.items()}
    return scores, (time.process_time() - start) * 5 / len(folds)
