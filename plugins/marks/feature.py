"""The plugin's part in a course's life."""

from datetime import datetime

from esop.kit.course import CourseCopy, Database, Feature, Person
from esop.plugins.marks.chores import MEASURE, SUGGEST, TRAIN, ask_for_each_assignment
from esop.plugins.marks.tables import Setup, Untimed


def _copy(course: CourseCopy) -> None:
    for setup in course.rows(Setup, course_id=course.old_id):
        course.copy(setup, course_id=course.new_id)
    for old, new in course.assignments.items():
        for untimed in course.rows(Untimed, assignment_id=old):
            course.copy(untimed, assignment_id=new)


def _demo(db: Database, course_id: int, _teacher: Person, _now: datetime) -> None:
    with db.writing() as session:
        ask_for_each_assignment(MEASURE, session, course_id)


FEATURE = Feature(
    migrations="esop.plugins.marks:versions",
    chores=(MEASURE, SUGGEST, TRAIN),
    copy=_copy,
    demo=_demo,
)
