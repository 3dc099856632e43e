"""What a training found. Marks and errors are in percent of an assignment's points."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import TypeAdapter
from sqlmodel import Session, select

from esop.plugins.marks.tables import Training

FEWEST_MARKS = 8
RUBRIC, MEAN = "rubric", "mean"  # the baselines; the other names are those of `Method`


@dataclass(frozen=True)
class Example:
    """A teacher's own mark, with the attempt that counted when it was given."""

    submission_id: int
    student_id: int
    marker_id: int | None
    mark: float
    scaled: dict[str, float]


@dataclass(frozen=True)
class Suspicion:
    example: int  # a place in `Report.examples`
    reason: str  # a `Reason`
    expected: float


@dataclass(frozen=True)
class Report:
    examples: list[Example] = field(default_factory=list)
    rubric_reach: float | None = None  # the rubric's miss on all but the worst fifth of the marks
    errors: dict[str, float] = field(default_factory=dict)  # on unseen students, by name
    method: str = ""  # the better of the blend and the network
    unseen: list[float] = field(default_factory=list)  # its mark for each example
    quality: tuple[float, float, float] | None = None  # its E, S and J
    curves: tuple[list[float], list[float]] = ([], [])  # the paper's network's: fit, validation
    offsets: dict[int, float] = field(default_factory=dict)  # by marker
    suspicions: list[Suspicion] = field(default_factory=list)
    contradictions: list[tuple[int, int]] = field(default_factory=list)

    @property
    def learnt(self) -> bool:
        baseline = min(self.errors.get(RUBRIC, 0), self.errors.get(MEAN, 0))
        return bool(self.method) and self.errors[self.method] < baseline

    @cached_property
    def spans(self) -> dict[str, tuple[float, float]]:
        """Each criterion's least and greatest value in the programs trained on."""
        aside, columns = {each.example for each in self.suspicions}, defaultdict(list)
        for place, each in enumerate(self.examples):
            for name, value in () if place in aside else each.scaled.items():
                columns[name].append(value)
        return {name: (min(values), max(values)) for name, values in columns.items()}


REPORT = TypeAdapter(Report)


def load_report(session: Session, course_id: int) -> Report:
    text = session.exec(select(Training.report_json).filter_by(course_id=course_id)).first()
    return REPORT.validate_json(text) if text else Report()
