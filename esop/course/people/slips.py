"""Sign-in slips. Each function's `key` is a secret of the caller's; see `passwords`."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select
from sqlmodel import Session, col, delete, select

from esop.course.accounts import Person, set_password
from esop.course.courses import place_in, place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.passwords import is_own, new_one_time_hash, recall_one_time
from esop.course.people.directory import Member, members_query, students_query
from esop.course.people.keeping import kept_by
from esop.course.people.members import kept_account
from esop.course.tables import Account, Credential, Membership, Role


@dataclass(frozen=True)
class Slip:
    name: str
    login: str
    password: str
    group: str = ""


@dataclass(frozen=True)
class Slips:
    ready: list[Slip]
    earlier: int  # students yet to sign in whose slips were issued under another key


def list_slips(
    db: Database, course_id: int, viewer: Person, key: str, group_id: int | None = None
) -> Slips:
    """Those of the students who have not signed in yet, group by group."""
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        waiting = _waiting(session, students_query(course_id, group_id).where(kept_by(viewer)), key)
    ready = [slip for slip in waiting.values() if slip]
    return Slips(sorted(ready, key=lambda slip: slip.group), len(waiting) - len(ready))


def find_slip(
    db: Database, course_id: int, viewer: Person, key: str, account_id: int
) -> Slip | None:
    """One member's, if it was issued under this key and is not used yet."""
    query = members_query(course_id).where(col(Account.id) == account_id)
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        return _waiting(session, query, key).get(account_id)


def reissue_slips(
    db: Database, course_id: int, viewer: Person, key: str, group_id: int | None = None
) -> None:
    """Replace the slips that `list_slips` counts as earlier. Chosen passwords stay."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        waiting = _waiting(session, students_query(course_id, group_id).where(kept_by(viewer)), key)
        earlier = [account_id for account_id, slip in waiting.items() if slip is None]
        for account in session.exec(select(Account).where(col(Account.id).in_(earlier))).all():
            account.password_hash = new_one_time_hash(key)
        session.exec(delete(Credential).where(col(Credential.account_id).in_(earlier)))


def reset_password(db: Database, course_id: int, viewer: Person, key: str, account_id: int) -> None:
    """End a student's password, sessions and tokens. `find_slip` then gives the new password."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        member = session.get(Membership, (course_id, account_id))
        if member is None or member.left_at:
            raise NotFound
        set_password(session, kept_account(session, account_id, viewer).id, new_one_time_hash(key))


def slip_of(holder: Account | Member, stored: str | None, key: str, group: str = "") -> Slip | None:
    password = recall_one_time(key, stored)
    return Slip(holder.name, holder.login, password, group) if password else None


def _waiting(
    session: Session, members: Select[*tuple[Any, ...]], key: str
) -> dict[int, Slip | None]:
    rows = session.execute(members.add_columns(col(Account.password_hash)))
    found = ((Member(*fields), stored) for *fields, stored in rows if not is_own(stored))
    return {member.id: slip_of(member, stored, key, member.group) for member, stored in found}
