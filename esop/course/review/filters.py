"""Narrowing a course's long lists to an assignment, a group or a student."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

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
    session: Session, course_id: int, wanted: Filter, table: type[Submission | MarkChange]
) -> list[ColumnElement[bool]]:
    """What the table's rows must meet, besides being the course's."""
    conditions = []
    if wanted.assignment_id is not None:
        conditions.append(col(table.assignment_id) == wanted.assignment_id)
    if wanted.account_id is not None:
        conditions.append(col(table.account_id) == wanted.account_id)
    if wanted.group_id is not None or wanted.student:
        conditions.append(col(table.account_id).in_(_members(session, course_id, wanted)))
    return conditions


def _members(session: Session, course_id: int, wanted: Filter) -> list[int]:
    # Matched here, as SQLite knows the letter case of Latin only.
    query = (
        select(Account.id, Account.name + " " + Account.login + " " + Membership.number)
        .join(Membership)
        .where(Membership.course_id == course_id)
    )
    if wanted.group_id is not None:
        query = query.where(Membership.group_id == wanted.group_id)
    found = [(account_id, _folded(names)) for account_id, names in session.exec(query).all()]
    for word in set(_folded(wanted.student).split()):
        found = [each for each in found if word in each[1]]
    return [account_id for account_id, _ in found]


def _folded(text: str) -> str:
    return text.casefold().replace("ё", "е")
