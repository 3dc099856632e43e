"""The links that a module of pages adds to the site's header and to a course's tabs."""

from dataclasses import dataclass

from esop.contracts import Phrase
from esop.course.accounts import Person
from esop.course.courses import Place
from esop.web.access import ROLES, Who


@dataclass(frozen=True)
class Link:
    order: int
    endpoint: str
    label: Phrase
    who: Who
    students_only: bool = False


def header_links(links: list[Link], person: Person) -> list[Link]:
    allowed = {Who.SIGNED_IN: True, Who.AUTHOR: person.may_teach, Who.ADMIN: person.is_admin}
    return [link for link in links if allowed.get(link.who)]


def course_tabs(links: list[Link], course: Place) -> list[Link]:
    """Those declared for a role in a course; their endpoints take `course_id`."""
    return [
        link
        for link in links
        if link.who in ROLES
        and course.allows(ROLES[link.who])
        and not (link.students_only and course.staff)
    ]
