"""What is usual in one problem. Time, complexity and size mean something only against that."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median

from pydantic import TypeAdapter
from sqlmodel import Session, select

from esop.plugins.marks.criteria import TESTS, Figures, criteria, is_amount
from esop.plugins.marks.tables import Norm

FEWEST = 6  # programs behind a median that a student sees: five classmates' besides their own
_WORKING = 0.5  # of the tests; a program that passes fewer may be a mere stub
ANY = ""  # language

Sample = tuple[str, Figures]  # a program's language and figures


@dataclass(frozen=True)
class Norms:
    """Medians. Those in `classes` and `references` are by language, and for `ANY`."""

    classes: dict[str, dict[str, float]] = field(default_factory=dict)
    references: dict[str, dict[str, float]] = field(default_factory=dict)
    few: dict[str, float] = field(default_factory=dict)  # of however few; never shown

    def of_class(self, language: str) -> Figures:
        return ChainMap(self.classes.get(language, {}), self.classes.get(ANY, {}))

    def of_reference(self, language: str) -> Figures:
        return self.references.get(language) or self.references.get(ANY, {})

    def scale(self, language: str, figures: Figures) -> dict[str, float]:
        """The criteria, with each amount as its doublings above what is usual."""
        sources = (self.classes, self.references)
        usual = ChainMap(*(s.get(key, {}) for key in (language, ANY) for s in sources), self.few)
        scaled = {}
        for name in criteria():
            if (value := figures.get(name)) is not None:
                if is_amount(name):
                    value = _doublings(value) - _doublings(usual.get(name, value))
                scaled[name] = round(value, 4)
        return scaled


NORMS = TypeAdapter(Norms)


def find_norms(programs: Sequence[Sample], references: Sequence[Sample]) -> Norms:
    working = [each for each in programs if each[1][TESTS] >= _WORKING]
    few = _medians(figures for _, figures in working or programs)
    return Norms(_by_language(working, FEWEST), _by_language(references, 1), few)


def load_norms(session: Session, assignment_id: int) -> dict[int, Norms]:
    """By problem."""
    rows = session.exec(select(Norm).filter_by(assignment_id=assignment_id))
    return {row.problem_id: NORMS.validate_json(row.norms_json) for row in rows}


def _doublings(value: float) -> float:
    """The added 1 lets a zero be compared."""
    return math.copysign(math.log2(1 + abs(value)), value)


def _by_language(samples: Sequence[Sample], fewest: int) -> dict[str, dict[str, float]]:
    return {
        key: _medians((figures for language, figures in samples if key in (language, ANY)), fewest)
        for key in sorted({ANY, *(language for language, _ in samples)})
    }


def _medians(programs: Iterable[Figures], fewest: int = 1) -> dict[str, float]:
    columns = defaultdict(list)
    for figures in programs:
        for name, value in figures.items():
            columns[name].append(value)
    return {name: median(values) for name, values in columns.items() if len(values) >= fewest}
