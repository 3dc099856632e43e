"""The gradebook's rows: which students, in which order."""

from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, func, or_

from esop.course.people.searching import mentions
from esop.course.tables import Account, Group, Membership, Role


@dataclass(frozen=True)
class Student:
    id: int  # the account's
    name: str
    login: str
    number: str  # their ID in the roster
    group_id: int | None
    group: str | None
    left: bool


@dataclass(frozen=True)
class Selection:
    group_id: int | None = None
    name: str = ""  # words to find in a name, a login or an ID
    with_left: bool = False
    checkpoint_id: int | None = None  # narrows the columns, not the students


EVERYONE = Selection()

# The statements are built once: building one costs more than running it.
_MEMBERS = (
    select_columns(*map(col, (Account.id, Account.name, Account.login, Membership.number)))
    .add_columns(col(Membership.group_id), col(Group.name), col(Membership.left_at).is_not(None))
    .select_from(Membership)
    .join(Account)
    .outerjoin(Group, col(Group.id) == Membership.group_id)
    .where(col(Membership.course_id) == bindparam("course"))
)
_MEMBER = _MEMBERS.where(col(Membership.account_id) == bindparam("account"))
ORDER = (
    col(Group.name).nulls_last(),
    func.replace(func.replace(Account.name, "Ё", "Е"), "ё", "е"),  # by code, Ё is before А
    col(Account.id),
)
_STUDENTS = _MEMBERS.where(
    col(Membership.role) == Role.STUDENT,
    or_(col(Membership.left_at).is_(None), bindparam("with_left", False)),
).order_by(*ORDER)
_IN_GROUP = _STUDENTS.where(col(Membership.group_id) == bindparam("group"))


def load_member(session: Session, course_id: int, account_id: int) -> Student | None:
    """Whatever their role, as staff may look at the course as a student."""
    asked = {"course": course_id, "account": account_id}
    row = session.connection().execute(_MEMBER, asked).first()
    return Student(*row) if row else None


def load_students(
    session: Session,
    course_id: int,
    selection: Selection,
    start: int = 0,
    limit: int | None = None,
) -> tuple[list[Student], bool]:
    """By group and then by name, from the place `start`; and whether more follow."""
    query = _STUDENTS if selection.group_id is None else _IN_GROUP
    if selection.name:
        query = query.where(
            mentions(selection.name, Account.name, Account.login, Membership.number)
        )
    asked = {"course": course_id, "group": selection.group_id, "with_left": selection.with_left}
    query = query.offset(start).limit(limit and limit + 1)
    rows = session.connection().execute(query, asked).all()
    return [Student(*row) for row in rows[:limit]], len(rows) > (limit or len(rows))
