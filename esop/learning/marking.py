"""A fitted mark model and what it can tell."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from esop.learning.arrays import Floats
from esop.learning.blend import Blend
from esop.learning.encoding import Encoder
from esop.learning.examples import Roles
from esop.learning.network import ErrorCurve, Network
from esop.learning.quality import Quality
from esop.learning.table import Table, make_table

_ORDERS = 2  # of the columns, each also reversed, over which their effects are averaged
_ROWS_AT_ONCE = 4096


class Method(StrEnum):
    BLEND = "blend"  # the default
    NETWORK = "network"  # the paper's
    LINEAR = "linear"  # least squares, the paper's comparison


@dataclass(frozen=True)
class Line:
    slopes: Floats
    intercept: float

    def predict(self, inputs: Floats) -> Floats:
        return inputs @ self.slopes + self.intercept


@dataclass(frozen=True)
class Rule:
    """A learner's answer on encoded rows, kept within the known marks and rising where it must."""

    learner: Blend | Network | Line
    low: float
    high: float
    rising: int | None  # a place among the inputs
    rungs: Floats  # values of that input

    def predict(self, inputs: Floats) -> Floats:
        pieces = np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1)
        return np.concatenate([self._predict(rows) for rows in pieces]).clip(self.low, self.high)

    def _predict(self, inputs: Floats) -> Floats:
        """Sorting the answers along the rungs brings them no further from any rising truth
        (Chernozhukov, Fernández-Val and Galichon)."""
        if self.rising is None:
            return self.learner.predict(inputs)
        moved, answers = inputs.copy(), []
        for rung in self.rungs:
            moved[:, self.rising] = rung
            answers.append(self.learner.predict(moved))
        ladder = np.sort(answers, axis=0)
        climbed = (inputs[:, self.rising] - self.rungs[:-1, None]) / np.diff(self.rungs)[:, None]
        result: Floats = ladder[0] + (np.diff(ladder, axis=0) * climbed.clip(0, 1)).sum(axis=0)
        return result

    def deviation(self, inputs: Floats) -> Floats:
        """In proportion to the miss to be expected."""
        if isinstance(self.learner, Blend):
            return self.learner.process.deviation(inputs)
        return np.ones(len(inputs))


@dataclass(frozen=True)
class Report:
    """How the model did on rows that it had not seen. Errors are mean absolute ones."""

    rows: int
    error: float
    baseline_error: float  # of always giving the mean
    quality: Quality
    unseen: Floats  # each row's prediction from the folds without it; NaN if it has no mark


@dataclass(frozen=True)
class Suggestions:
    marks: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Explanation:
    """A row's mark is `usual` plus its line of `added`."""

    usual: float  # the mark of a row that is average in every column
    names: tuple[str, ...]
    added: Floats  # (rows, names)


@dataclass(frozen=True)
class MarkModel:
    method: Method
    roles: Roles
    encoder: Encoder
    rule: Rule
    report: Report
    misses: Floats  # of unseen rows, in `Rule.deviation`s, in order of size
    markers: tuple[str, ...]  # those with two marks or more, as the table spells them
    offsets: Floats  # what each adds to the average marker's mark; the strictest is lowest

    @property
    def curve(self) -> ErrorCurve | None:
        """Of the paper's network; the other methods have no epochs."""
        return self.rule.learner.curves[0] if isinstance(self.rule.learner, Network) else None

    def predict(self, table: Table) -> Floats:
        """A mark for each row: the average marker's, unless the row names a known one."""
        return self.rule.predict(self._encode(table))

    def suggest(self, table: Table, coverage: float = 0.8) -> Suggestions:
        """With intervals that hold that share of the teacher's own marks (conformal ones)."""
        inputs, count = self._encode(table), len(self.misses)
        marks = self.rule.predict(inputs)
        reach = self.misses[min(int(coverage * (count + 1)), count - 1)]
        margins = reach * self.rule.deviation(inputs)
        low, high = np.clip([marks - margins, marks + margins], self.rule.low, self.rule.high)
        return Suggestions(marks, low, high)

    def explain(self, table: Table) -> Explanation:
        """Shapley values against the average row. It costs four predictions a column."""
        inputs, owners, names = self._encode(table), self.encoder.owners, self.encoder.names
        usual = float(self.rule.predict(np.zeros((1, len(owners))))[0])
        added, random = np.zeros((len(inputs), len(names))), np.random.default_rng(0)
        for _ in range(_ORDERS):
            order = random.permutation(len(names))
            for columns in order, order[::-1]:
                shown, before = np.zeros_like(inputs), np.full(len(inputs), usual)
                for column in columns:
                    shown[:, owners == column] = inputs[:, owners == column]
                    after = self.rule.predict(shown)
                    added[:, column] += after - before
                    before = after
        return Explanation(usual, tuple(names), added / (2 * _ORDERS))

    def _encode(self, table: Table) -> Floats:
        if (marker := self.roles.marker) and not table.find(marker):
            nobody = make_table({marker: [None] * len(table)})
            table = replace(table, columns=table.columns + nobody.columns)
        return self.encoder.encode(table)
