"""Setting up groups and assignments in a classroom, for the tests of issuing."""

from datetime import timedelta

from classroom import NOON, SUM, Classroom

from esop.course.accounts import Person
from esop.course.issuing.planning import issue_problems
from esop.course.issuing.plans import Plan
from esop.course.problems import add_problem
from esop.course.tables import Group, Membership

DAY = timedelta(days=1)


def make_group(room: Classroom, name: str, *members: Person, course: int | None = None) -> int:
    with room.db.writing() as session:
        group = Group(course_id=course or room.course, name=name)
        session.add(group)
        session.flush()
        for member in members:
            session.get_one(Membership, (room.course, member.id)).group_id = group.id
        return group.id


def make_problems(room: Classroom, *titles: str, owner: Person | None = None) -> list[int]:
    """Each is the sum, with its title in the statement and as its code."""
    passports = (
        SUM.replace("Sum", title).replace("Print", title).replace("sum", title.lower())
        for title in titles
    )
    with room.db.writing() as session:
        return [
            add_problem(session, {"passport.toml": text.encode()}, "p", NOON, owner or room.tom)
            for text in passports
        ]


def issue_one(room: Classroom, *titles: str, **terms: object) -> int:
    """One assignment, open since the day before noon. Several titles are its variants."""
    plan = Plan(**{"opens_at": NOON - DAY, "title": "Lab" if titles else "", **terms})
    problems = make_problems(room, *titles or ["Sum"])
    [made] = issue_problems(room.db, room.course, room.tom, problems, plan, NOON, as_variants=True)
    return made
