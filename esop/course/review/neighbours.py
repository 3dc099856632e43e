"""The students before and after one, for marking a column from top to bottom."""

from dataclasses import dataclass

from sqlalchemy import literal, tuple_
from sqlmodel import Session, and_, col, func, select

from esop.course.review.cells import Cell
from esop.course.tables import Account, Group, Membership, Result, Role


@dataclass(frozen=True)
class Neighbour:
    account_id: int
    name: str
    submission_id: int | None  # their attempt that counts


@dataclass(frozen=True)
class Neighbours:
    previous: Neighbour | None = None
    next: Neighbour | None = None


def neighbours_of(session: Session, cell: Cell, *, submitted_only: bool) -> Neighbours:
    """Group after group, and by name within one. Only staff get any."""
    if not cell.course.staff:
        return Neighbours()
    theirs = and_(Result.account_id == Account.id, Result.assignment_id == cell.assignment_id)
    students = (
        select(Account.id, Account.name, Result.submission_id)
        .join(Membership, col(Membership.account_id) == Account.id)
        .outerjoin(Group, col(Group.id) == Membership.group_id)
        .outerjoin(Result, theirs)
        .where(Membership.course_id == cell.course.id, Membership.role == Role.STUDENT)
        .where(col(Membership.left_at).is_(None))
        .limit(1)
    )
    if submitted_only:
        students = students.where(col(Result.submission_id).is_not(None))
    order = (func.coalesce(Group.name, ""), col(Account.name), col(Account.id))
    here = tuple_(*map(literal, (cell.member.group or "", cell.member.name, cell.member.id)))
    before = students.where(tuple_(*order) < here).order_by(*(key.desc() for key in order))
    after = students.where(tuple_(*order) > here).order_by(*order)
    rows = (session.exec(query).first() for query in (before, after))
    return Neighbours(*(Neighbour(*row) if row else None for row in rows))
