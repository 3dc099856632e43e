"""A course's forecast, as its chore stores it for the page."""

from dataclasses import dataclass, field
from datetime import date

from pydantic import TypeAdapter

from esop.contracts import Phrase
from esop.plugins.risk.counts import Count


@dataclass(frozen=True)
class Series:
    """One group's, or the whole course's."""

    failing: list[int]  # at each checkpoint
    next: Count
    replayed: list[Count]  # the forecasts of the latest checkpoints, from the marks before each
    signal: float | None  # the paper's


@dataclass(frozen=True)
class Summary:
    pass_mark: float
    checkpoints: list[str] = field(default_factory=list)  # empty while there is nothing to go on
    upcoming: tuple[str, date] | None = None
    whole: Series | None = None
    groups: dict[str, Series] = field(default_factory=dict)
    units: list[list[float]] = field(default_factory=list)  # each one's typical percents
    errors: tuple[float, float] | None = None  # of a group's count; and of the last value
    beaten: bool = False  # the last value has done better here, so `next` is that
    changed: bool = False  # the checkpoints are unlike those of the past cohorts
    outcomes: int = 0  # how many past students' the risks have learned from


SUMMARY = TypeAdapter(Summary)
REASONS = TypeAdapter(list[Phrase])
