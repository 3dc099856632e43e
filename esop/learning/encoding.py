"""Turning a table's columns into a model's inputs."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning.arrays import Floats, Ints
from esop.learning.cells import fold
from esop.learning.table import Column, Table

MIN_ROWS = 8
_MAX_LEVELS = 40  # the commonest labels of a column; the rest count as unseen
_MAX_CODES = 12  # so few whole numbers may be codes, not amounts
_FAR = 4.0  # spreads past the known values, where a new value is cut off
_ID = re.compile(  # folded, № is "no"
    r"(.*[ .-])?(id|no|#)|(student|user|row)id|no п/?п|(номер|код)( .*)?"
    r"|n|number|row|index|project|student|submission|unnamed: 0|студент|проект"
)
_CATEGORY = re.compile(
    r"(group|marker|grader|teacher|panel|course|problem)( id)?"
    r"|группа|преподаватель|проверяющий|задача"
)
_DATE = re.compile(
    r"date|\b(day|when|timestamp|deadline|due|submitted|created|born|birthday|dob)\b| (at|on)$"
    r"|\b(дат[аы]|день|когда|срок|дедлайн)\b|\b(сда[нч]|отправ|рожден)"
)
_SERIALS = 18_264, 54_789  # a spreadsheet's numbers for 1950 and 2050


@dataclass(frozen=True)
class Amount:
    """A column of numbers as one standardised input. An empty cell counts as the mean."""

    name: str
    knee: float  # a long tail is drawn in by asinh(x / knee); 0 for none
    centre: float
    spread: float
    low: float
    high: float
    gaps: bool  # a second input says that the cell was empty
    percents: bool  # it was learned from cells such as 85%, read as 0.85

    @property
    def width(self) -> int:
        return 1 + self.gaps

    def encode(self, table: Table) -> Floats:
        numbers = self._read(table)
        scaled = (_draw_in(numbers, self.knee) - self.centre) / self.spread
        scaled = np.nan_to_num(scaled.clip(self.low - _FAR, self.high + _FAR))
        return np.column_stack([scaled, np.isnan(numbers)][: self.width])

    def decode(self, scaled: Floats) -> Floats:
        """Its first input in the column's own units."""
        drawn = scaled * self.spread + self.centre
        return np.sinh(drawn) * self.knee if self.knee else drawn

    def _read(self, table: Table) -> Floats:
        """A 90% is the 90 of a table learned without the sign, and the other way round."""
        numbers, signed = table.numbers(self.name), table.column(self.name).percents
        greatest = float(self.decode(np.array(self.high)))
        if signed and not self.percents and greatest > 2:
            return numbers * 100
        if self.percents and not signed and (numbers > 2 * max(greatest, 1)).any():
            return numbers / 100
        return numbers


@dataclass(frozen=True)
class Choice:
    """A column of labels as an input a label. An unseen label counts as the average one."""

    name: str
    levels: tuple[str, ...]  # as `Column.labels` gives them
    shares: tuple[float, ...]

    @property
    def width(self) -> int:
        return len(self.levels)

    def encode(self, table: Table) -> Floats:
        places = {level: place for place, level in enumerate(self.levels)}
        rows = np.vstack([np.eye(self.width) - self.shares, np.zeros(self.width)])
        return rows[[places.get(label, -1) for label in table.column(self.name).labels()]]


@dataclass(frozen=True)
class Encoder:
    """Every input is centred, so a row of zeros is the average row."""

    parts: tuple[Amount | Choice, ...]
    skipped: tuple[str, ...]  # columns that are constant, empty or name the rows

    @property
    def names(self) -> list[str]:
        """The columns in use."""
        return list(dict.fromkeys(part.name for part in self.parts))

    @property
    def owners(self) -> Ints:
        """Each input's column, as a place in `names`."""
        names = self.names
        return np.array([names.index(p.name) for p in self.parts for _ in range(p.width)])

    def place(self, name: str) -> int | None:
        """The column's first input, as `Shape.rising` wants it; None if it is not in use."""
        names = self.names
        found = [each for each in (name, *names) if each in names and fold(each) == fold(name)]
        return self.owners.tolist().index(names.index(found[0])) if found else None

    def encode(self, table: Table) -> Floats:
        """Columns are found by name. Others are passed over; a missing one is refused."""
        for part in self.parts:
            column = table.column(part.name)
            if isinstance(part, Amount) and not column.is_numeric:
                words = {label for label in column.labels() if label}
                if len(words) > 3 and np.isnan(column.numbers).all():
                    raise _not_numbers(table, column)
        return np.hstack([part.encode(table) for part in self.parts])


def fit_encoder(
    table: Table, *, amounts: Collection[str] = (), choices: Collection[str] = ()
) -> Encoder:
    """Use every column that can tell anything. Take the target out first: `Table.without`.

    Numbers are amounts and words are choices. A few whole numbers may be either, so they are
    given as both. Columns named in `amounts` or `choices` are just that. Inputs go by
    the alphabet, so the order of the columns changes nothing.
    """
    told: dict[str, type[Amount | Choice]] = {fold(name): Amount for name in amounts}
    told |= {fold(name): Choice for name in choices}
    parts: list[Amount | Choice] = []
    skipped = []
    for column in sorted(table.columns, key=lambda each: (fold(each.name), each.name)):
        if column.name:
            found = _fit_parts(table, table.column(column.name), told.get(fold(column.name)))
            parts += found
            skipped += [] if found else [column.name]
    if not parts:
        phrase = Phrase("No column to learn from: each is empty, constant or a list of names.")
        raise InputError(phrase, table.name)
    return Encoder(tuple(parts), tuple(skipped))


def read_target(table: Table, name: str) -> Floats:
    """The numbers to learn, NaN where a row has none. Too few of them are refused."""
    column = table.column(name)
    if column.filled.any() and not column.is_numeric:
        raise _not_numbers(table, column)
    targets = table.numbers(name)
    require_rows(table, name, int(np.isfinite(targets).sum()))
    return targets


def require_rows(table: Table, target: str, rows: int) -> None:
    if rows < MIN_ROWS:
        phrase = Phrase(
            "Too few rows to learn from: “{name}” is filled in {rows}, and {least} are needed.",
            {"name": target, "rows": rows, "least": MIN_ROWS},
        )
        raise InputError(phrase, table.name)


def _not_numbers(table: Table, column: Column) -> InputError:
    cell = column.texts[column.codes[(column.filled & np.isnan(column.numbers)).argmax()]]
    phrase = Phrase(
        "Column “{name}” must hold numbers, but holds words such as “{cell}”.",
        {"name": column.name, "cell": cell[:40]},
    )
    return InputError(phrase, table.name)


def _fit_parts(
    table: Table, column: Column, told: type[Amount | Choice] | None
) -> list[Amount | Choice]:
    name = fold(column.name)
    if told is Choice or not (told or _holds_amounts(column)):
        return [*_fit_choice(column)]
    distinct = np.unique(column.numbers[np.isfinite(column.numbers)])
    whole = not told and bool((distinct % 1 == 0).all())
    if whole and _ID.fullmatch(name) and len(distinct) > 0.9 * np.isfinite(column.numbers).sum():
        return []
    words = column.codes[column.filled & np.isnan(column.numbers)]
    if whole and len(distinct) <= _MAX_CODES and len(words) > 2 and _are_ranges(column, words):
        return [*_fit_choice(column)]
    numbers = table.numbers(column.name)
    if len(distinct) < (1 if np.isnan(numbers).sum() > 2 and not told else 2):
        return []
    coded = whole and 2 < len(distinct) <= min(_MAX_CODES, len(table) / 5)
    return [_fit_amount(column, numbers), *(_fit_choice(column) if coded else [])]


def _holds_amounts(column: Column) -> bool:
    """Not if its numbers stand for groups, or for dates that have lost their format."""
    name, known = fold(column.name), column.numbers[np.isfinite(column.numbers)]
    if not column.is_numeric or _CATEGORY.fullmatch(name):
        return False
    return not (_DATE.search(name) and _SERIALS[0] <= known.min() and known.max() < _SERIALS[1])


def _are_ranges(column: Column, words: Ints) -> bool:
    """Such as "3+" or "10А" among 1 and 2: labels, not slips of the hand."""
    return any(map(str.isdigit, column.texts[np.bincount(words).argmax()]))


def _fit_amount(column: Column, numbers: Floats) -> Amount:
    known, knee = numbers[np.isfinite(numbers)], 0.0
    skew = _skew(known) if len(np.unique(known)) > _MAX_CODES else 0
    if skew > 2 or (skew < -2 and known.min() < 0):
        knee = float(np.median(abs(known[known != 0])))
    known = _draw_in(known, knee)
    centre, spread = float(known.mean()), float(known.std()) or 1.0
    low, high = (known.min() - centre) / spread, (known.max() - centre) / spread
    gaps = len(numbers) - len(known) > 2
    return Amount(column.name, knee, centre, spread, low, high, gaps, column.percents)


def _skew(values: Floats) -> float:
    return float((((values - values.mean()) / values.std()) ** 3).mean())


def _draw_in(numbers: Floats, knee: float) -> Floats:
    return np.arcsinh(numbers / knee) if knee else numbers


def _fit_choice(column: Column) -> list[Choice]:
    """A label seen once teaches nothing, and a column mostly of such labels names the rows."""
    counts = Counter(column.labels())
    common = sorted(
        ((label, count) for label, count in counts.items() if count > 1),
        key=lambda each: (-each[1], each[0]),
    )[:_MAX_LEVELS]
    if len(common) < 2 or len(counts) > max(0.6 * len(column.codes), 4):
        return []
    total = sum(count for _, count in common)
    levels, shares = zip(*((label, count / total) for label, count in common), strict=True)
    return [Choice(column.name, levels, shares)]
