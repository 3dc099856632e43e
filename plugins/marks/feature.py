"""The plugin's part in a course's life."""

from datetime import datetime, timedelta
from random import Random

from sqlmodel import col, func, select

from esop.kit.course import Assignment, CourseCopy, Database, Feature, Person, Submission
from esop.plugins.marks.chores import MEASURE, SUGGEST, TRAIN, ask_for_each_assignment
from esop.plugins.marks.tables import Setup, Stretch, Untimed


def _copy(course: CourseCopy) -> None:
    for setup in course.rows(Setup, course_id=course.old_id):
        course.copy(setup, course_id=course.new_id)
    for old, new in course.assignments.items():
        for untimed in course.rows(Untimed, assignment_id=old):
            course.copy(untimed, assignment_id=new)


def _demo(db: Database, course_id: int, _teacher: Person, _now: datetime) -> None:
    """The made-up students opened each statement some minutes before their first attempt."""
    firsts = (
        select(Submission.assignment_id, Submission.account_id, func.min(Submission.received_at))
        .join(Assignment)
        .where(Assignment.course_id == course_id)
        .group_by(col(Submission.assignment_id), col(Submission.account_id))
    )
    random = Random(1)
    with db.writing() as session:
        for assignment_id, account_id, sent_at in session.exec(firsts).all():
            opened_at = sent_at - timedelta(minutes=random.uniform(18, 55))
            key = {"assignment_id": assignment_id, "account_id": account_id}
            session.add(Stretch(**key, began_at=opened_at, ended_at=sent_at))
        ask_for_each_assignment(MEASURE, session, course_id)


FEATURE = Feature(
    migrations="esop.plugins.marks:versions",
    chores=(MEASURE, SUGGEST, TRAIN),
    copy=_copy,
    demo=_demo,
)
