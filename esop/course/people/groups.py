"""A course's groups."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, checked_name
from esop.course.courses import group_names, place_in, place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.results import Cause, Change, refresh_results
from esop.course.tables import Assignment, Extension, Group, Membership, Role


@dataclass(frozen=True)
class GroupSize:
    id: int
    name: str
    students: int


def list_groups(db: Database, course_id: int, viewer: Person) -> list[GroupSize]:
    size = select(func.count()).where(
        Membership.group_id == Group.id, col(Membership.left_at).is_(None)
    )
    query = select(Group.id, Group.name, size.scalar_subquery()).where(Group.course_id == course_id)
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.ASSISTANT)
        return [GroupSize(*row) for row in session.exec(query.order_by(Group.name))]


def add_group(db: Database, course_id: int, viewer: Person, name: str) -> int:
    """Return its id, or that of the group which has this name already."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        return ensure_groups(session, course_id, [name])[name]


def rename_group(db: Database, course_id: int, viewer: Person, group_id: int, name: str) -> None:
    name = checked_name(name)
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        check_group(session, course_id, group_id)
        if _ids_by_name(session, course_id).get(name.casefold(), group_id) != group_id:
            raise InputError(Phrase("There is a group {name} already.", {"name": name}))
        session.get_one(Group, group_id).name = name


def delete_group(
    db: Database, course_id: int, viewer: Person, group_id: int, now: datetime
) -> None:
    """Its students stay in the course. Its own dates and its join code go with it."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        check_group(session, course_id, group_id)
        members = session.exec(select(Membership.account_id).filter_by(group_id=group_id))
        regroup(session, course_id, dict.fromkeys(members), viewer, now)
        session.delete(session.get_one(Group, group_id))


def check_group(session: Session, course_id: int, group_id: int | None) -> None:
    """None, which stands for no group, will do."""
    if group_id is not None and group_id not in group_names(session, course_id):
        raise NotFound


def ensure_groups(session: Session, course_id: int, names: list[str]) -> dict[str, int]:
    """Each name's group, which is made if need be. Case does not count."""
    known, ids = _ids_by_name(session, course_id), {}
    for typed in dict.fromkeys(names):
        name = checked_name(typed)
        if name.casefold() not in known:
            session.add(group := Group(course_id=course_id, name=name))
            session.flush()
            known[name.casefold()] = group.id
        ids[typed] = known[name.casefold()]
    return ids


def regroup(
    session: Session, course_id: int, groups: Mapping[int, int | None], by: Person, now: datetime
) -> None:
    """Put each account into its group, and work its marks out by that group's dates."""
    members = select(Membership).where(
        Membership.course_id == course_id, col(Membership.account_id).in_(groups)
    )
    moved = [each for each in session.exec(members) if each.group_id != groups[each.account_id]]
    if not moved:
        return
    for member in moved:
        member.group_id = groups[member.account_id]
    with_group_terms = select(Assignment.id).where(
        Assignment.course_id == course_id,
        col(Assignment.id).in_(
            select(Extension.assignment_id).where(col(Extension.group_id).is_not(None))
        ),
    )
    accounts = [member.account_id for member in moved]
    for assignment_id in session.exec(with_group_terms).all():
        refresh_results(session, assignment_id, accounts, Change(by.id, now, Cause.TERMS))


def _ids_by_name(session: Session, course_id: int) -> dict[str, int]:
    return {name.casefold(): each for each, name in group_names(session, course_id).items()}
