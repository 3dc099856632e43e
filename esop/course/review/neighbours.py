"""The students before and after one, for marking a column from top to bottom."""

from dataclasses import dataclass

from sqlmodel import Session, and_, col, or_, select

from esop.course.gradebook.students import ORDER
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
    """In the gradebook's order. Only staff get any."""
    if not cell.course.staff:
        return Neighbours()
    wanted = [col(Membership.role) == Role.STUDENT, col(Membership.left_at).is_(None)]
    if submitted_only:
        wanted.append(col(Result.submission_id).is_not(None))
    theirs = and_(Result.account_id == Account.id, Result.assignment_id == cell.assignment_id)
    query = (
        select(Account.id, Account.name, Result.submission_id)
        .join(Membership, col(Membership.account_id) == Account.id)
        .outerjoin(Group, col(Group.id) == Membership.group_id)
        .outerjoin(Result, theirs)
        .where(Membership.course_id == cell.course.id)
        .where(or_(and_(*wanted), Account.id == cell.member.id))
        .order_by(*ORDER)
    )
    rows = session.connection().execute(query).all()
    here = [row[0] for row in rows].index(cell.member.id)
    return Neighbours(
        *(Neighbour(*rows[at]) if 0 <= at < len(rows) else None for at in (here - 1, here + 1))
    )
