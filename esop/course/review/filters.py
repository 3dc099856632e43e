"""Narrowing a course's long lists to an assignment, a group or a student."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from esop.course.people.searching import mentions
from esop.course.tables import Account, Assignment, Group, MarkChange, Membership, Submission

PAGE_SIZE = 50


@dataclass(frozen=True)
class Filter:
    assignment_id: int | None = None
    group_id: int | None = None
    student: str = ""  # words from a name, a login or a roster ID
    account_id: int | None = None


@dataclass(frozen=True)
class Choices:
    """What a filter may name, by id. Students are too many to list, so they are searched for."""

    assignments: dict[int, str]
    groups: dict[int, str]


def choices_in(session: Session, course_id: int) -> Choices:
    assignments = select(Assignment.id, Assignment.title).order_by(col(Assignment.id))
    groups = select(Group.id, Group.name).order_by(col(Group.name))
    return Choices(
        dict(session.exec(assignments.filter_by(course_id=course_id)).all()),
        dict(session.exec(groups.filter_by(course_id=course_id)).all()),
    )


def conditions_for(
    course_id: int, wanted: Filter, table: type[Submission | MarkChange]
) -> list[ColumnElement[bool]]:
    """What the table's rows must meet, besides being the course's."""
    conditions = []
    if wanted.assignment_id is not None:
        conditions.append(col(table.assignment_id) == wanted.assignment_id)
    if wanted.account_id is not None:
        conditions.append(col(table.account_id) == wanted.account_id)
    if wanted.group_id is not None or wanted.student:
        named = mentions(wanted.student, Account.name, Account.login, Membership.number)
        members = select(Account.id).join(Membership).filter_by(course_id=course_id).where(named)
        if wanted.group_id is not None:
            members = members.where(Membership.group_id == wanted.group_id)
        conditions.append(col(table.account_id).in_(members))
    return conditions
