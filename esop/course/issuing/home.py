"""The home page of a course."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from esop.course.accounts import Person
from esop.course.assignments import Overview, overviews_of
from esop.course.courses import group_names, place_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.materials.announcements import Posted, latest_announcements
from esop.course.tables import Assignment, Extension, Role

ANNOUNCEMENTS_SHOWN = 2


@dataclass(frozen=True)
class Home:
    overview: Overview
    announcements: list[Posted]
    # For staff only: by assignment, how many groups and how many students have their own terms.
    extended: Mapping[int, tuple[int, int]]
    groups: Mapping[int, str]


def read_home(db: Database, course_id: int, viewer: Person, now: datetime) -> Home:
    counts = func.count(col(Extension.group_id)), func.count(col(Extension.account_id))
    extensions = (
        select(Extension.assignment_id, *counts)
        .join(Assignment)
        .where(Assignment.course_id == course_id)
        .group_by(col(Extension.assignment_id))
    )
    with db.reading() as session:
        course = place_in(session, course_id, viewer)
        [overview] = overviews_of(session, [course], viewer, now)
        extended = {row[0]: row[1:] for row in session.exec(extensions)} if course.staff else {}
        groups = group_names(session, course_id) if course.staff else {}
        announcements = latest_announcements(session, course_id, ANNOUNCEMENTS_SHOWN)
        return Home(overview, announcements, extended, groups)


def group_to_view_as(db: Database, course_id: int, viewer: Person, group_id: int | None) -> str:
    """The name of the group, if any, as whose student the viewer may look at the course."""
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.ASSISTANT)
        names = group_names(session, course_id)
    if group_id and group_id not in names:
        raise NotFound
    return names[group_id] if group_id else ""
