"""What an item analysis finds."""

from dataclasses import dataclass
from enum import StrEnum

FEWEST = 10  # with fewer answers a question gets no flag


class Flag(StrEnum):
    WRONG_KEY = "likely_wrong_key"
    WEAK = "low_discrimination"
    EASY = "very_easy"
    HARD = "very_hard"


@dataclass(frozen=True)
class Draw:
    """How one option drew."""

    label: str  # "" is no answer
    right: bool
    count: int
    discrimination: float | None  # the correlation of choosing it with the rest of the test


@dataclass(frozen=True)
class Item:
    name: str
    students: int  # to whom it was put
    difficulty: float | None  # the mean score, so the higher, the easier
    discrimination: float | None  # its correlation with the rest; None if either never varies
    flags: tuple[Flag, ...]
    options: tuple[Draw, ...]
    likely_key: str | None = None


@dataclass(frozen=True)
class Analysis:
    students: int
    alpha: float | None  # Cronbach's
    spread: tuple[int, ...]  # students by each tenth of the questions that they had right
    items: tuple[Item, ...]
