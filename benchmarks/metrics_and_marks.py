"""How well two tables of figures predict the marks of Menagerie's projects.

    python benchmarks/metrics_and_marks.py PLAIN.csv OURS.csv

Each has a row a project, in the same order: `project`, `group` (the panel of markers),
`bare_template`, the figures, and the mark `overall`.
"""

import csv
import sys
from pathlib import Path

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MARKS = ("correctness", "elegance", "readability", "documentation", "overall")
NO_INPUTS = ("project", "group", "bare_template", *MARKS)
PANEL_SCALES = {"Not an input": 0, "An input like any other": 1, "An input, penalised less": 4}


def errors(path: str, panel_scale: float) -> np.ndarray:
    """Each real project's absolute error, by a ridge in three runs of 5-fold cross-validation."""
    with Path(path).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["bare_template"] == "0"]
    names = [name for name in rows[0] if name not in NO_INPUTS]
    panels = sorted({row["group"] for row in rows})
    figures = [[float(row[name] or "nan") for name in names] for row in rows]
    inputs = np.c_[figures, [[row["group"] == panel for panel in panels] for row in rows]]
    marks = np.array([float(row["overall"]) for row in rows])
    parts = {"figures": slice(len(names)), "panel": slice(len(names), None)}
    model = make_pipeline(
        SimpleImputer(strategy="median"),
        ColumnTransformer(
            [(name, StandardScaler(), columns) for name, columns in parts.items()],
            transformer_weights={"panel": panel_scale},
        ),
        RidgeCV(np.logspace(-2, 4, 25)),
    )
    splits = [KFold(5, shuffle=True, random_state=seed) for seed in range(3)]
    return np.mean(
        [abs(cross_val_predict(model, inputs, marks, cv=cv) - marks) for cv in splits], 0
    )


def main() -> None:
    print("| The panel of markers | Plain, all | Ours, all | Plain, unseen | Ours, unseen |")
    print("|---|---|---|---|---|")
    for title, scale in PANEL_SCALES.items():
        both = [errors(path, scale) for path in sys.argv[1:3]]
        count = len(both[0])
        unseen = np.random.default_rng(0).permutation(count)[count // 2 :]  # the rest chose figures
        means = [each[rows].mean() for rows in (slice(None), unseen) for each in both]
        print(f"| {title} | " + " | ".join(f"{mean:.3f}" for mean in means) + " |")


if __name__ == "__main__":
    main()
