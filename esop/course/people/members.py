"""Changing who is in a course, in which role and in which group."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, add_account, checked_name, find_account, plain_login
from esop.course.courses import place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.passwords import is_own, new_one_time_hash
from esop.course.people.groups import check_group, regroup
from esop.course.people.keeping import kept_by, set_free, taught_by
from esop.course.people.names import are_alike
from esop.course.tables import Account, Membership, Role
from esop.tables import tidy

NUMBER_CHARACTERS = 40


@dataclass(frozen=True)
class Details:
    name: str
    number: str
    role: Role
    group_id: int | None


def add_staff(
    db: Database, course_id: int, viewer: Person, login: str, name: str, role: Role, key: str
) -> int:
    """Add the account with this login or, given a name, make it with a slip under `key`."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        account, named = find_account(session, login), {"login": plain_login(login)}
        if account is None:
            if not tidy(name):
                unknown = Phrase(
                    "Nobody has the login {login}. Check it, or give a name to make an account.",
                    named,
                )
                raise InputError(unknown)
            account = session.get_one(Account, add_account(session, login, name).id)
            account.password_hash = new_one_time_hash(key)
        elif tidy(name) and not are_alike(name, account.name):
            raise InputError(someone_elses(account.login))
        _check_not_anothers_slip(session, account, viewer)
        appoint(session, course_id, account, role)
        _check_a_teacher_stays(session, course_id)
        return account.id


def edit_member(
    db: Database, course_id: int, viewer: Person, account_id: int, details: Details, now: datetime
) -> None:
    name, number = checked_name(details.name), checked_number(details.number)
    with db.writing() as session:
        (member,) = _members_to_change(session, course_id, viewer, [account_id])
        check_group(session, course_id, details.group_id)
        account = session.get_one(Account, account_id)
        if name != account.name:
            kept_account(session, account_id, viewer).name = name
        member.number = number
        if details.role is Role.STUDENT:
            member.role = Role.STUDENT
            regroup(session, course_id, {account_id: details.group_id}, viewer, now)
        elif details.role is not member.role:
            _check_not_anothers_slip(session, account, viewer)
            appoint(session, course_id, account, details.role)
        _check_a_teacher_stays(session, course_id)


def move_students(
    db: Database,
    course_id: int,
    viewer: Person,
    account_ids: Collection[int],
    group_id: int | None,
    now: datetime,
) -> None:
    with db.writing() as session:
        members = _members_to_change(session, course_id, viewer, account_ids)
        check_group(session, course_id, group_id)
        students = {each.account_id: group_id for each in members if each.role is Role.STUDENT}
        regroup(session, course_id, students, viewer, now)


def remove_members(
    db: Database, course_id: int, viewer: Person, account_ids: Collection[int], now: datetime
) -> None:
    """They see the course no more, and their work and marks are kept."""
    with db.writing() as session:
        for member in _members_to_change(session, course_id, viewer, account_ids):
            member.left_at = member.left_at or now
        _check_a_teacher_stays(session, course_id)


def restore_members(
    db: Database, course_id: int, viewer: Person, account_ids: Collection[int]
) -> None:
    with db.writing() as session:
        for member in _members_to_change(session, course_id, viewer, account_ids):
            member.left_at = None


def appoint(session: Session, course_id: int, account: Account, role: Role) -> None:
    """Give a staff role. From now on no teacher can reset this account's password."""
    if role is Role.STUDENT:
        raise InputError(Phrase("Staff are teachers or assistants. Choose one of these roles."))
    set_free(session, account.id)
    member = session.get(Membership, (course_id, account.id))
    member = member or Membership(course_id=course_id, account_id=account.id, role=role)
    member.role, member.group_id, member.left_at = role, None, None
    session.add(member)


def kept_account(session: Session, account_id: int, teacher: Person) -> Account:
    query = select(Account).where(Account.id == account_id, kept_by(teacher))
    if account := session.exec(query).first():
        return account
    raise InputError(
        Phrase(
            "This account belongs to staff or was made outside your courses. "
            "Ask the administrator to change its name or password."
        )
    )


def checked_number(number: str) -> str:
    if len(number := tidy(number)) > NUMBER_CHARACTERS:
        limit = {"limit": NUMBER_CHARACTERS}
        raise InputError(Phrase("A student ID may have {limit} characters at most.", limit))
    return number


def someone_elses(login: str) -> Phrase:
    return Phrase(
        "The login {login} belongs to someone with another name. Check the name, "
        "or choose another login.",
        {"login": login},
    )


def _members_to_change(
    session: Session, course_id: int, viewer: Person, account_ids: Collection[int]
) -> list[Membership]:
    place_to_change(session, course_id, viewer, Role.TEACHER)
    if not account_ids:
        raise InputError(Phrase("Nobody is ticked. Tick the students first."))
    wanted = set(account_ids)
    everyone = session.exec(select(Membership).filter_by(course_id=course_id))
    members = [member for member in everyone if member.account_id in wanted]
    if len(members) != len(wanted):
        raise NotFound
    return members


def _check_not_anothers_slip(session: Session, account: Account, viewer: Person) -> None:
    """Or the teacher who printed that slip could walk into this course as its staff."""
    homes = select(Membership).filter_by(account_id=account.id, home=True)
    foreign = homes.where(col(Membership.course_id).not_in(taught_by(viewer)))
    if not is_own(account.password_hash) and session.exec(foreign).first():
        raise InputError(
            Phrase(
                "{login} still has a one-time password from another teacher. "
                "Ask them to sign in first.",
                {"login": account.login},
            )
        )


def _check_a_teacher_stays(session: Session, course_id: int) -> None:
    teachers = select(Membership).filter_by(course_id=course_id, role=Role.TEACHER)
    if not session.exec(teachers.where(col(Membership.left_at).is_(None))).first():
        raise InputError(Phrase("A course needs a teacher. Add another one first."))
