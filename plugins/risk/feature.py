"""The plugin's part in a course's life."""

from datetime import datetime

from esop.kit.course import Database, Feature, Person
from esop.plugins.risk.chores import REFRESH
from esop.plugins.risk.history import copy_history


def _demo(db: Database, course_id: int, teacher: Person, now: datetime) -> None:
    with db.writing() as session:
        REFRESH.ask(session, course_id, course_id)


FEATURE = Feature("esop.plugins.risk:versions", chores=[REFRESH], copy=copy_history, demo=_demo)
