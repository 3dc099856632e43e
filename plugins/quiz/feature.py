"""The plugin's part in a course's life."""

from datetime import datetime

from esop.kit.course import CourseCopy, Database, Feature, Person
from esop.plugins.quiz import tables  # noqa: F401  (the core must know of them all)
from esop.plugins.quiz.bank.demo import add_demo_questions
from esop.plugins.quiz.bank.store import copy_bank


def _copy(copier: CourseCopy) -> None:
    copy_bank(copier)


def _demo(db: Database, course_id: int, teacher: Person, now: datetime) -> None:
    with db.writing() as session:
        add_demo_questions(session, course_id, now)


FEATURE = Feature(migrations="esop.plugins.quiz:versions", copy=_copy, demo=_demo)
