"""What a forecast says of itself. It is stored as JSON, and a page shows it without numpy."""

from dataclasses import dataclass, field
from enum import StrEnum

from esop.contracts import Phrase

MEAN = Phrase("Mean of the checkpoints")
LAST = Phrase("Last checkpoint")
BEFORE = Phrase("The checkpoint before it")
LOWEST = Phrase("Lowest checkpoint")
OWN_COLUMNS = {phrase.text: phrase for phrase in (MEAN, LAST, BEFORE, LOWEST)}


class Source(StrEnum):
    TABLE = "table"  # of known grades
    COURSES = "courses"  # the teacher's earlier ones
    CHECKPOINTS = "checkpoints"  # the course's own


class Baseline(StrEnum):
    MEAN = "mean"  # the grade that the mean of the checkpoints earns
    LAST = "last"  # that of the last one
    COMMONEST = "commonest"


@dataclass(frozen=True)
class Trial:
    """The model and the best baseline on rows that they had not seen."""

    source: Source
    titles: list[str]  # of the table or the courses; or of the checkpoint that is forecast
    rows: int
    right: int
    baseline: Baseline
    baseline_right: int
    grades: list[str]
    confusion: list[list[int]]  # of whichever is in use
    mattered: list[tuple[str, float]]
    model_used: bool  # it beats the baseline by more than luck


@dataclass(frozen=True)
class Summary:
    trial: Trial | None  # None if there is nothing to learn from
    left_out: list[str] = field(default_factory=list)  # personal columns
    table_fault: str = ""  # why the known grades were not used, as `Phrase.text`
    fault_values: dict[str, str | int | float] = field(default_factory=dict)

    @property
    def fault(self) -> Phrase | None:
        return Phrase(self.table_fault, self.fault_values) if self.table_fault else None
