"""Creating a course."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from sqlmodel import Session

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, checked_name
from esop.course.allowances import RateLimit
from esop.course.courses import add_course, enrol, places_of
from esop.course.database import Database
from esop.course.errors import NotFound, Throttled
from esop.course.tables import Role

SAME_COURSE = RateLimit("same-course", burst=1, refill=timedelta(seconds=10))


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def checked_zone(zone: str) -> str:
    if zone not in zone_names():
        raise InputError(Phrase("Choose a time zone from the list."))
    return zone


def create_course(
    db: Database,
    viewer: Person,
    title: str,
    zone: str,
    now: datetime,
    fill: Callable[[Session, int], None] | None = None,
) -> int:
    """The viewer becomes its teacher. The same request twice within seconds makes one course.

    `fill` gets the new course's id, in the transaction that makes it.
    """
    if not viewer.may_teach:
        raise NotFound
    title, zone = checked_name(title), checked_zone(zone)
    with db.writing() as session:
        try:
            SAME_COURSE.spend(session, f"{viewer.id} {zone} {title}", now)
        except Throttled:
            for place in reversed(places_of(session, viewer)):
                if place.title == title:
                    return place.id
        course_id = add_course(session, title, zone)
        enrol(session, course_id, viewer, Role.TEACHER)
        if fill:
            fill(session, course_id)
        return course_id
