"""The stored things that a course's forecast may draw on."""

from sqlmodel import Session, col, select

from esop.kit.course import Membership, Role
from esop.plugins.grades.tables import Purpose, Upload

MOST_COURSES = 10


def earlier_courses(session: Session, course_id: int, teacher_id: int | None) -> list[int]:
    """The latest of those that this person teaches now, and that were made before this one."""
    query = (
        select(Membership.course_id)
        .filter_by(account_id=teacher_id, role=Role.TEACHER, left_at=None)
        .where(Membership.course_id < course_id)
        .order_by(col(Membership.course_id).desc())
    )
    return sorted(session.exec(query.limit(MOST_COURSES)))


def uploads_of(session: Session, course_id: int) -> dict[Purpose, Upload]:
    query = select(Upload).filter_by(course_id=course_id)
    return {upload.purpose: upload for upload in session.exec(query)}
