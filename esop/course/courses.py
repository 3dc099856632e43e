"""Courses, and who may do what in them."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from esop.contracts import Phrase
from esop.course.accounts import Person
from esop.course.errors import Closed, NotFound
from esop.course.tables import Course, Membership, Role

_RANKS = {role: rank for rank, role in enumerate(Role)}


@dataclass(frozen=True)
class Place:
    """A course as one of its members stands in it."""

    id: int
    title: str
    role: Role
    group_id: int | None
    zone: str
    archived: bool

    def allows(self, role: Role) -> bool:
        return _RANKS[self.role] >= _RANKS[role]

    @property
    def staff(self) -> bool:
        return self.allows(Role.ASSISTANT)

    @property
    def teaches(self) -> bool:
        return self.allows(Role.TEACHER)


def add_course(session: Session, title: str, zone: str = "UTC") -> int:
    course = Course(title=title, zone=zone)
    session.add(course)
    session.flush()
    return course.id


def enrol(
    session: Session,
    course_id: int,
    person: Person,
    role: Role,
    group_id: int | None = None,
    *,
    home: bool = False,
) -> None:
    """`home` says that the account was made for this course, whose teachers may then reset it."""
    session.add(
        Membership(
            course_id=course_id, account_id=person.id, role=role, group_id=group_id, home=home
        )
    )


def places_of(session: Session, viewer: Person, course_id: int | None = None) -> list[Place]:
    """The courses that the viewer is in now, oldest first."""
    query = (
        select(Course, Membership)
        .join(Membership)
        .where(Membership.account_id == viewer.id, col(Membership.left_at).is_(None))
        .order_by(col(Course.id))
    )
    if course_id is not None:
        query = query.where(Course.id == course_id)
    return [
        Place(
            course.id,
            course.title,
            Role.STUDENT if viewer.as_student else member.role,
            member.group_id,
            course.zone,
            course.archived,
        )
        for course, member in session.exec(query)
    ]


def place_in(session: Session, course_id: int, viewer: Person, role: Role = Role.STUDENT) -> Place:
    """For reading: raise `NotFound` unless the viewer has at least this role in the course."""
    for place in places_of(session, viewer, course_id):
        if place.allows(role):
            return place
    raise NotFound


def place_to_change(session: Session, course_id: int, viewer: Person, role: Role) -> Place:
    """For writing: as `place_in`, and raise `Closed` if the course is archived."""
    place = place_in(session, course_id, viewer, role)
    if place.archived:
        raise Closed(Phrase("This course is archived, so nothing in it can be changed."))
    return place
