"""Fitting a mark model, and measuring it on the way."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning.arrays import Floats, Ints
from esop.learning.blend import Blend, fit_blends
from esop.learning.encoding import Choice, Encoder, read_target, require_rows
from esop.learning.examples import Roles, encode_examples
from esop.learning.marking import Line, MarkModel, Method, Report, Rule
from esop.learning.network import Activation, Network, Output, Shape
from esop.learning.process import Layout
from esop.learning.quality import Quality, relative_error, stability
from esop.learning.table import Table
from esop.learning.training import Trainer, Training, train_network
from esop.learning.validation import Fold, make_folds

_LEAST_STUDENTS = 3
_RUNGS = 16
_MISSES_KEPT = 1000
_NO_ROWS = np.empty(0, np.int64)


@dataclass(frozen=True)
class Fitting:
    method: Method = Method.BLEND
    seed: int = 0
    allowed_error: float = 0.0  # in marks; the paper's network stops there
    set_aside: Collection[int] = ()  # places of rows that are tested, but never trained on


def fit_marks(
    table: Table,
    roles: Roles,
    fitting: Fitting | None = None,
    progress: Callable[[float], None] | None = None,
) -> MarkModel:
    """Learn from the rows that have a target. `progress` is told the share of the work done."""
    fitting = fitting or Fitting()
    every = read_target(table, roles.target)
    marked = np.flatnonzero(np.isfinite(every))
    table, targets = table.take(marked), every[marked]
    encoder, inputs, layout = encode_examples(table, roles)
    trusted = ~np.isin(marked, list(fitting.set_aside))
    require_rows(table, roles.target, int(trusted.sum()))
    folds = _plan_folds(table, roles, np.flatnonzero(trusted), fitting.seed)
    folds.append(Fold(np.flatnonzero(trusted), _NO_ROWS))  # the model itself
    shares = iter(np.linspace(0, 1, len(folds) + 1)[1:].tolist())

    def fitted() -> None:
        if progress:
            progress(next(shares))

    rising = encoder.place(roles.rising)
    learners = _fit_learners(inputs, targets, layout, folds, fitting, rising, fitted)
    rungs = np.empty(0) if rising is None else _choose_rungs(inputs[:, rising])
    *tried, rule = (
        Rule(learner, targets[train].min(), targets[train].max(), rising, rungs)
        for learner, (train, _) in zip(learners, folds, strict=True)
    )

    unseen, means, deviations, steepest = *np.empty((3, len(targets))), 0.0
    for each, (train, test) in zip(tried, folds[:-1], strict=True):
        unseen[test], means[test] = each.predict(inputs[test]), targets[train].mean()
        deviations[test] = each.deviation(inputs[test])
        steepest = max(steepest, stability(inputs[test], unseen[test] / (targets.std() or 1)))
    every[marked] = unseen
    report = Report(
        rows=len(targets),
        error=float(abs(unseen - targets).mean()),
        baseline_error=float(abs(means - targets).mean()),
        quality=Quality(relative_error(unseen, targets), steepest),
        unseen=every,
    )
    misses = np.sort(abs(unseen - targets) / deviations)[:: len(targets) // _MISSES_KEPT + 1]
    markers, offsets = _measure_markers(table, roles, encoder, rule, inputs)
    return MarkModel(fitting.method, roles, encoder, rule, report, misses, markers, offsets)


def _plan_folds(table: Table, roles: Roles, trusted: Ints, seed: int) -> list[Fold]:
    groups = None
    if roles.student:
        groups = np.array(table.column(roles.student).labels())
        if len(set(groups[trusted])) < _LEAST_STUDENTS:
            phrase = Phrase(
                "Too few students have marks to learn from: {least} are needed.",
                {"least": _LEAST_STUDENTS},
            )
            raise InputError(phrase, table.name)
    folds = make_folds(len(table), 5, seed, groups=groups)
    return [Fold(np.intersect1d(train, trusted), test) for train, test in folds]


def _fit_learners(
    inputs: Floats,
    targets: Floats,
    layout: Layout,
    folds: list[Fold],
    fitting: Fitting,
    rising: int | None,
    fitted: Callable[[], None],
) -> list[Blend] | list[Network | Line]:
    if fitting.method is Method.BLEND:
        return fit_blends(inputs, targets, layout, folds, fitting.seed, fitted)
    learners: list[Network | Line] = []
    for train, _ in folds:
        if fitting.method is Method.LINEAR:
            learners.append(_fit_line(inputs[train], targets[train]))
        else:
            learners.append(_fit_network(inputs[train], targets[train], fitting, rising))
        fitted()
    return learners


def _fit_line(inputs: Floats, targets: Floats) -> Line:
    centre, mean = inputs.mean(axis=0), targets.mean()
    slopes = np.linalg.lstsq(inputs - centre, targets - mean, rcond=1e-8)[0]
    return Line(slopes, float(mean - centre @ slopes))


def _fit_network(inputs: Floats, targets: Floats, fitting: Fitting, rising: int | None) -> Network:
    """The paper gives neither the hidden layer's size nor the rates; these are ours."""
    shape = Shape(
        (8,), Output.BOUNDED, Activation.LOGISTIC, rising=() if rising is None else (rising,)
    )
    epochs = int(np.clip(1_000_000 // len(inputs), 100, 2000))
    training = Training(
        Trainer.MOMENTUM,
        epochs,
        rate=0.2,
        decay=0,
        validation=0.2,
        patience=epochs // 5,
        allowed_error=fitting.allowed_error,
        seed=fitting.seed,
    )
    return train_network(inputs, targets, shape, training)


def _choose_rungs(values: Floats) -> Floats:
    distinct = np.unique(values)
    return distinct if len(distinct) <= _RUNGS else np.quantile(distinct, np.linspace(0, 1, _RUNGS))


def _measure_markers(
    table: Table, roles: Roles, encoder: Encoder, rule: Rule, inputs: Floats
) -> tuple[tuple[str, ...], Floats]:
    """Each marker's mean mark had they marked every row, less that of the average marker."""
    if (start := encoder.place(roles.marker)) is None:
        return (), np.empty(0)
    column = table.column(roles.marker)
    part = next(p for p in encoder.parts if isinstance(p, Choice) and p.name == column.name)
    rows, means = inputs[:: len(inputs) // 200 + 1].copy(), []
    for code in np.eye(part.width) - part.shares:
        rows[:, start : start + part.width] = code
        means.append(rule.learner.predict(rows).mean())
    spelled = dict(zip(column.labels(), column.cells(), strict=True))
    return tuple(spelled[level] for level in part.levels), np.array(means) - np.dot(
        means, part.shares
    )
