"""What a course's forecast can learn from: each source as rows with known grades."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean

import numpy as np

from esop.contracts import InputError, Phrase
from esop.kit.gradebook import Record, StudentRecord
from esop.learning import Table, fold, make_table
from esop.plugins.grades.course.headings import is_checkpoint
from esop.plugins.grades.course.summary import Source
from esop.plugins.grades.scale import Kind, read_scale

Facts = Mapping[str, str]  # a student's uploaded cells, by folded heading
Percents = Sequence[float | None]
_LARGEST_GRADE = 12  # an average that goes above it is a percent


@dataclass(frozen=True)
class Case:
    """One student as they stood at some time."""

    student: int
    percents: Percents
    facts: Facts
    grade: str = ""  # what came of it


@dataclass(frozen=True)
class Lesson:
    source: Source
    titles: list[str]
    order: list[str]  # of the grades, from the lowest; empty if they have none
    known: list[Case]
    asked: list[Case]  # the students of today


@dataclass(frozen=True)
class Cohort:
    record: Record
    facts: Mapping[int, Facts]  # by account

    @property
    def students(self) -> list[StudentRecord]:
        return [each for each in self.record.students if not each.student.left]

    def cases(self, checkpoints: Iterable[int]) -> list[Case]:
        places = list(checkpoints)
        return [self.case(each, places) for each in self.students]

    def case(self, each: StudentRecord, places: Iterable[int], grade: str = "") -> Case:
        percents = [each.percents[place] for place in places]
        return Case(each.student.id, percents, self.facts.get(each.student.id, {}), grade)


class Ladder:
    """The course's grades. With no scale, they are the two sides of its pass mark."""

    def __init__(self, record: Record) -> None:
        least = record.pass_mark
        steps = [(step.grade, float(step.percent)) for step in reversed(record.scale)]
        self._steps = steps if len(steps) > 1 else [(f"<{least:g}%", 0), (f"≥{least:g}%", least)]
        self.order = [grade for grade, _ in self._steps]

    def grade(self, percent: float | Decimal | None) -> str:
        if percent is None:
            return ""
        shown = round(float(percent) + 1e-9, 1)  # as the gradebook rounds it
        return next((grade for grade, least in self._steps[::-1] if shown >= least), self.order[0])


def mean_of(percents: Percents) -> float | None:
    return fmean(known) if (known := [each for each in percents if each is not None]) else None


def from_courses(today: Cohort, earlier: Sequence[Cohort]) -> Lesson:
    """Each earlier course is seen as far through as this one is now, and never to its end."""
    ladder, done, known = Ladder(today.record), len(today.record.passed), []
    share = done / (done + max(len(today.record.upcoming), 1))
    for cohort in earlier:
        length = len(cohort.record.passed)
        seen = range(min(max(round(share * length), bool(done)), length - 1))
        known += [cohort.case(s, seen, ladder.grade(s.total.percent)) for s in cohort.students]
    titles = [cohort.record.title for cohort in earlier]
    return Lesson(Source.COURSES, titles, ladder.order, known, today.cases(range(done)))


def from_checkpoints(today: Cohort) -> Lesson:
    """Each checkpoint's grade from those before it; so what is forecast is the next one's."""
    ladder, done = Ladder(today.record), len(today.record.passed)
    known = [
        today.case(each, range(place), ladder.grade(each.percents[place]))
        for place in range(1, done)
        for each in today.students
    ]
    titles = [each.title for each in today.record.upcoming[:1]]
    return Lesson(Source.CHECKPOINTS, titles, ladder.order, known, today.cases(range(done)))


def from_table(today: Cohort, name: str, target: str, rows: Sequence[Mapping[str, str]]) -> Lesson:
    """Only what is known of today's students too is learned from: no later checkpoint is."""
    table = make_table({heading: [row[heading] for row in rows] for heading in rows[0]})
    others = [column.name for column in table.without(target).columns]
    found = {
        place: table.numbers(heading).tolist()
        for place, milestone in enumerate(today.record.passed)
        for heading in others
        if is_checkpoint(heading, milestone.title, place + 1)
    }
    if not (found or {k for facts in today.facts.values() for k in facts} & {*map(fold, others)}):
        raise InputError(
            Phrase(
                "None of its columns is known for this course's students. Name its columns as the "
                "passed checkpoints, or upload the same columns for the students."
            )
        )
    order, grades = _read_grades(table, target, Ladder(today.record))
    known = [
        Case(
            number,
            [None if np.isnan(each[number]) else each[number] for each in found.values()],
            {fold(heading): row[heading] for heading in others},
            grades[number],
        )
        for number, row in enumerate(rows)
    ]
    return Lesson(Source.TABLE, [name], order, known, today.cases(found))


def _read_grades(table: Table, target: str, ladder: Ladder) -> tuple[list[str], list[str]]:
    """Percents become the course's grades, and averages are rounded to whole ones."""
    scale, places = read_scale(table, target)
    names, order = list(scale.grades), list(scale.grades) * (scale.kind is not Kind.CLASSES)
    if scale.kind is Kind.AVERAGE:
        percents = scale.numbers[-1] > _LARGEST_GRADE
        names = [ladder.grade(n) if percents else f"{np.floor(n + 0.5):g}" for n in scale.numbers]
        order = list(dict.fromkeys(names))
    return order, [names[place] if place >= 0 else "" for place in places]
