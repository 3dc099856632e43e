"""The gradebook's rows: which students, in which order."""

from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, func, or_, select

from esop.course.tables import Account, Group, Membership, Role
from esop.tables import tidy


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
_ORDER = (
    col(Group.name).nulls_last(),
    func.replace(func.replace(Account.name, "Ё", "Е"), "ё", "е"),  # by code, Ё is before А
    col(Account.id),
)
_STUDENTS = _MEMBERS.where(
    col(Membership.role) == Role.STUDENT,
    or_(col(Membership.left_at).is_(None), bindparam("with_left", False)),
).order_by(*_ORDER)
_IN_GROUP = _STUDENTS.where(col(Membership.group_id) == bindparam("group"))
_GROUPS = (
    select(Group.id, Group.name)
    .where(col(Group.course_id) == bindparam("course"))
    .order_by(col(Group.name))
)


def fold(text: str) -> str:
    """The form in which names are compared."""
    return tidy(text).casefold().replace("ё", "е")


def load_groups(session: Session, course_id: int) -> dict[int, str]:
    rows = session.connection().execute(_GROUPS, {"course": course_id})
    return {row.id: row.name for row in rows}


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
    asked = {"course": course_id, "group": selection.group_id, "with_left": selection.with_left}
    words = fold(selection.name).split()
    if limit is not None and not words:
        query, start = query.offset(start).limit(limit + 1), 0
    rows = session.connection().execute(query, asked).all()
    if words:  # sought here, as SQLite ignores case in Latin letters only
        texts = ((row, " ".join(row[1:4]).casefold().replace("ё", "е")) for row in rows)
        rows = [row for row, text in texts if all(word in text for word in words)]
    end = len(rows) if limit is None else start + limit
    return [Student(*row) for row in rows[start:end]], len(rows) > end
