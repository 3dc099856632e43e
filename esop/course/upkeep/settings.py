"""A course's title and time zone, and whether it is archived."""

from sqlmodel import select

from esop.course.accounts import Person, checked_name
from esop.course.courses import place_in, place_to_change
from esop.course.database import Database
from esop.course.people.new_course import checked_zone
from esop.course.tables import Assignment, AssignmentKind, Course, Role
from esop.course.zones import to_instant, to_wall_clock


def change_settings(db: Database, course_id: int, viewer: Person, title: str, zone: str) -> None:
    """A new zone moves no deadline: students have planned by it.

    Work that is marked elsewhere has a day and no hour, so it keeps its day.
    """
    outside = select(Assignment).filter_by(course_id=course_id, kind=AssignmentKind.OUTSIDE)
    with db.writing() as session:
        before = place_to_change(session, course_id, viewer, Role.TEACHER)
        course = session.get_one(Course, course_id)
        course.title, course.zone = checked_name(title), checked_zone(zone)
        for column in session.exec(outside):
            if column.deadline:
                column.deadline = to_instant(to_wall_clock(column.deadline, before.zone), zone)
                column.opens_at = min(column.opens_at, column.deadline)


def set_archived(db: Database, course_id: int, viewer: Person, archived: bool) -> None:
    with db.writing() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        session.get_one(Course, course_id).archived = archived
