"""The plugin's part in a course's life."""

from datetime import datetime

from esop.kit.course import CourseCopy, Database, Feature, Person
from esop.plugins.grades.course.service import FORECAST, ask_forecast
from esop.plugins.grades.tables import Setup


def _copy(copier: CourseCopy) -> None:
    for setup in copier.rows(Setup, course_id=copier.old_id):
        copier.copy(setup, course_id=copier.new_id)


def _demo(db: Database, course_id: int, teacher: Person, now: datetime) -> None:
    ask_forecast(db, course_id, teacher, courses=(), personal=False)


FEATURE = Feature("esop.plugins.grades:versions", chores=[FORECAST], copy=_copy, demo=_demo)
