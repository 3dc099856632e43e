"""Whose account a teacher may rename or give a new password.

Having someone in a course gives no such right, as any teacher can enrol any login. It belongs to
the teachers of the course that made the account, and ends for good once its holder is staff.
"""

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import Session, and_, col, select, update
from sqlmodel.sql.expression import SelectOfScalar

from esop.course.accounts import Person
from esop.course.tables import Account, Membership, Role


def taught_by(teacher: Person) -> SelectOfScalar[int]:
    """The ids of their courses."""
    post = aliased(Membership)
    return select(post.course_id).where(
        post.account_id == teacher.id, post.role == Role.TEACHER, col(post.left_at).is_(None)
    )


def kept_by(teacher: Person) -> ColumnElement[bool]:
    """A condition on `Account`."""
    member = aliased(Membership)
    theirs = select(member.course_id).where(member.account_id == Account.id)
    return and_(
        theirs.where(member.home, col(member.course_id).in_(taught_by(teacher))).exists(),
        ~col(Account.is_admin),
        ~col(Account.may_teach),
        ~theirs.where(member.role != Role.STUDENT).exists(),
    )


def set_free(session: Session, account_id: int) -> None:
    """From now on no teacher keeps this account, even if it is a student's again."""
    session.exec(update(Membership).filter_by(account_id=account_id).values(home=False))
