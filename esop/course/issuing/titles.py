"""An assignment of one problem bears that problem's title, unless the teacher named it."""

from sqlmodel import Session, col, func, select, update

from esop.course.tables import Assignment, Course, PoolEntry


def follow_title(session: Session, problem_id: int, title: str) -> None:
    """Call it whenever a new version of the problem's passport comes into force."""
    alone = (
        select(PoolEntry.assignment_id)
        .group_by(col(PoolEntry.assignment_id))
        .having(func.count() == 1, func.min(PoolEntry.problem_id) == problem_id)
    )
    running = select(Course.id).where(~col(Course.archived))
    session.exec(
        update(Assignment)
        .where(col(Assignment.follows_title), col(Assignment.id).in_(alone))
        .where(col(Assignment.course_id).in_(running))
        .values(title=title)
    )
