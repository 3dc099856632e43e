"""Fitting a grade model, and measuring it on the way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning import Floats, Fold, Ints, Table, fit_encoder, make_folds
from esop.learning.blend import fit_blends
from esop.learning.examples import lay_out
from esop.learning.process import Layout
from esop.plugins.grades.default.committee import fit_committees
from esop.plugins.grades.default.members import Recipe
from esop.plugins.grades.importance import measure_importance
from esop.plugins.grades.model import GradeModel, Learner, Report, lay_grades, settle
from esop.plugins.grades.paper.encoding import choose_encoding, encode, narrow
from esop.plugins.grades.paper.fitting import Paper, fit_perceptrons
from esop.plugins.grades.scale import Kind, Scale, read_scale

_QUANTILES = np.linspace(0.005, 0.995, 100)


@dataclass(frozen=True)
class Fitting:
    paper: Paper | None = None  # asks for the perceptron
    order: Sequence[str] = ()  # of named grades, from the lowest
    seed: int = 0
    students: Sequence[int] = ()  # whose each row is, if some have several


@dataclass(frozen=True)
class Fitted:
    model: GradeModel
    truth: Ints  # each row's place on the scale; -1 if it has no grade
    unseen: Ints  # the same as forecast by the folds without it


def fit_grades(
    table: Table,
    target: str,
    fitting: Fitting | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Fitted:
    """Learn from the rows that have a grade. `progress` is told the share of the work done."""
    fitting = fitting or Fitting()
    scale, truth = read_scale(table, target, fitting.order)
    table, labels = table.take(truth >= 0).without(target), truth[truth >= 0]
    encoder, places, seed = fit_encoder(table), lay_grades(scale)[labels], fitting.seed
    groups = np.array(fitting.students)[truth >= 0] if fitting.students else None
    folds = make_folds(len(labels), 5, seed, strata=labels, groups=groups)
    plan = [*folds, Fold(np.arange(len(labels)), labels[:0])]  # the last is the model itself
    shares = iter(np.linspace(0, 1, len(plan) + 2)[1:].tolist())

    def fitted() -> None:
        progress(next(shares))

    learners: Sequence[Learner]
    if fitting.paper:
        encoder = narrow(encoder)
        encodings = tuple(choose_encoding(part, table) for part in encoder.parts)
        inputs = encode(encoder, encodings, table)
        learners, run = fit_perceptrons(
            inputs, places, scale, encoder, encodings, plan, fitting.paper, seed, fitted
        )
    else:
        inputs, run = encoder.encode(table), None
        learners = _fit_default(inputs, labels, scale, lay_out(encoder), plan, seed, fitted)

    *tried, learner = learners
    answers = np.concatenate([t.predict(inputs[f.test]) for t, f in zip(tried, folds, strict=True)])
    answers = answers[np.argsort(np.concatenate([fold.test for fold in folds]))]
    unseen = truth.copy()
    unseen[truth >= 0] = guesses = settle(scale, answers)
    importance = measure_importance(tried, folds, inputs, encoder.owners, places, seed)
    misses = np.quantile(places - answers, _QUANTILES) if answers.ndim == 1 else np.empty(0)
    report = _report(scale, labels, guesses, folds, importance)
    fitted()
    return Fitted(GradeModel(scale, encoder, learner, report, misses, run), truth, unseen)


def _fit_default(
    inputs: Floats,
    labels: Ints,
    scale: Scale,
    layout: Layout,
    plan: list[Fold],
    seed: int,
    fitted: Callable[[], None],
) -> Sequence[Learner]:
    if scale.kind is Kind.AVERAGE:
        return fit_blends(inputs, lay_grades(scale)[labels], layout, plan, seed, fitted)
    recipe = Recipe(len(scale.grades), scale.is_ranked, layout, seed)
    return fit_committees(inputs, labels, recipe, plan, fitted)


def _report(
    scale: Scale, labels: Ints, guesses: Ints, folds: list[Fold], importance: Floats
) -> Report:
    if scale.kind is Kind.AVERAGE:
        values, confusion = scale.numbers[labels], np.empty((0, 0), np.int64)
        misses = abs(scale.numbers[guesses] - values)
        plain = [abs(values[test] - values[train].mean()) for train, test in folds]
    else:
        misses, confusion = guesses != labels, count_confusion(labels, guesses, len(scale.grades))
        plain = [labels[test] != np.bincount(labels[train]).argmax() for train, test in folds]
    error, baseline = float(misses.mean()), float(np.concatenate(plain).mean())
    return Report(len(labels), error, baseline, confusion, importance)


def count_confusion(truth: Ints, guesses: Ints, grades: int) -> Ints:
    return np.bincount(truth * grades + guesses, minlength=grades**2).reshape(grades, grades)
