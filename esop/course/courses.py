"""Courses, and who is what in them."""

from dataclasses import dataclass

from sqlmodel import Session

from esop.course.accounts import Person
from esop.course.errors import NotFound
from esop.course.tables import Course, Membership, Role


@dataclass(frozen=True)
class Place:
    """A course as one of its members stands in it."""

    id: int
    title: str
    staff: bool


def add_course(session: Session, title: str) -> int:
    course = Course(title=title)
    session.add(course)
    session.flush()
    return course.id


def enrol(session: Session, course_id: int, person: Person, role: Role) -> None:
    session.add(Membership(course_id=course_id, account_id=person.id, role=role))


def staff_place_in(session: Session, course_id: int, viewer: Person) -> Place:
    """Raise `NotFound` unless the viewer teaches the course."""
    membership = session.get(Membership, (course_id, viewer.id))
    if membership is None or not is_staff(membership.role):
        raise NotFound
    return Place(course_id, session.get_one(Course, course_id).title, staff=True)


def is_staff(role: Role) -> bool:
    return role is Role.TEACHER
