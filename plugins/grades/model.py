"""A fitted grade model and its forecasts. Using one needs numpy alone."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from esop.learning import Encoder, Floats, Ints, Table
from esop.learning.blend import Blend
from esop.plugins.grades.default.committee import Committee
from esop.plugins.grades.paper.encoding import Encoding, encode
from esop.plugins.grades.paper.network import Perceptron
from esop.plugins.grades.scale import Kind, Scale

AVERAGE_STEPS = 10  # the perceptron takes an average's range for so many grades
_ROWS_AT_ONCE = 4096

Learner = Committee | Blend | Perceptron


class Method(StrEnum):
    BLEND = "blend"  # the default
    PERCEPTRON = "perceptron"  # the paper's


@dataclass(frozen=True)
class Report:
    """How the model did on rows that it had not seen.

    An error is the share of wrong grades, or for an average the mean miss.
    """

    rows: int
    error: float
    baseline_error: float  # of always giving the commonest grade, or the mean
    confusion: Ints  # rows by (true, forecast) grade; empty for an average
    importance: Floats  # of each column in use; they add up to 1, or are all 0


@dataclass(frozen=True)
class Forecast:
    """Grades are places on the scale."""

    grades: Ints
    chances: Floats  # (rows, grades); no columns for an average
    low: Ints  # for an average, its 80% interval; else empty
    high: Ints


@dataclass(frozen=True)
class PaperRun:
    """What is needed to go on with the perceptron's training."""

    encodings: tuple[Encoding, ...]
    tried: tuple[Perceptron, ...]  # on the folds
    digest: str  # of the rows and their folds
    value: float  # f
    iterations: int


@dataclass(frozen=True)
class GradeModel:
    scale: Scale
    encoder: Encoder
    learner: Learner
    report: Report
    misses: Floats  # of a learner of numbers: quantiles of the truth less its answer, unseen
    run: PaperRun | None

    @property
    def method(self) -> Method:
        return Method.PERCEPTRON if self.run else Method.BLEND

    def forecast(self, table: Table) -> Forecast:
        run, encoder = self.run, self.encoder
        inputs = encode(encoder, run.encodings, table) if run else encoder.encode(table)
        pieces = np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1)
        answers = np.concatenate([self.learner.predict(rows) for rows in pieces])
        grades, none = settle(self.scale, answers), np.empty(0, np.int64)
        if self.scale.kind is Kind.AVERAGE:
            reach = np.quantile(abs(self.misses), 0.8)
            low, high = settle(self.scale, answers - reach), settle(self.scale, answers + reach)
            return Forecast(grades, np.empty((len(grades), 0)), low, high)
        if answers.ndim == 1:
            each = np.eye(len(self.scale.grades))
            counts = np.zeros((len(grades), len(each)))
            for miss in self.misses:
                counts += each[settle(self.scale, answers + miss)]
            answers = counts
        return Forecast(grades, answers / answers.sum(axis=1, keepdims=True), none, none)

    def weigh_columns(self) -> list[tuple[str, float]]:
        """The columns that mattered, the most first."""
        pairs = zip(self.encoder.names, self.report.importance.tolist(), strict=True)
        return sorted((pair for pair in pairs if pair[1] > 0), key=lambda pair: -pair[1])


def lay_grades(scale: Scale) -> Floats:
    """The number that a learner is to give for each grade."""
    if scale.kind is not Kind.AVERAGE:
        return np.arange(len(scale.grades), dtype=float)
    low, high = scale.numbers[[0, -1]]
    return np.asarray((scale.numbers - low) / (high - low) * (AVERAGE_STEPS - 1))


def settle(scale: Scale, answers: Floats) -> Ints:
    """The grade that each answer stands for: the likeliest of chances, the nearest to a number."""
    if answers.ndim == 2:
        return np.asarray(answers.argmax(axis=1))
    laid = lay_grades(scale)
    return np.searchsorted((laid[1:] + laid[:-1]) / 2, answers)
