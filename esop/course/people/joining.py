"""Join codes, with which students enrol themselves."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, SignedIn, add_account, open_session, set_password
from esop.course.allowances import RateLimit
from esop.course.courses import enrol, group_names, place_in, place_to_change
from esop.course.database import Database
from esop.course.passwords import bare_letters, hash_chosen, in_fours, random_letters
from esop.course.people.groups import check_group
from esop.course.tables import Course, Membership, Role
from esop.course.tables.joining import JoinCode

CODE_LETTERS = 8
MAX_DAYS = 180

# Both leave room for a lecture hall behind one address.
WRONG_CODES = RateLimit("join-guess", burst=100, refill=timedelta(seconds=10))
REGISTRATIONS = RateLimit("join", burst=500, refill=timedelta(seconds=30))  # with one code

_NO_SUCH_CODE = Phrase("This code is wrong or no longer works. Check it, or ask your teacher.")


@dataclass(frozen=True)
class Invitation:
    id: int
    code: str
    course_id: int
    course: str
    group_id: int | None
    group: str
    expires_at: datetime


def list_codes(db: Database, course_id: int, viewer: Person, now: datetime) -> list[Invitation]:
    query = select(JoinCode).where(JoinCode.course_id == course_id, JoinCode.expires_at > now)
    with db.reading() as session:
        title = place_in(session, course_id, viewer, Role.TEACHER).title
        groups = group_names(session, course_id)
        codes = session.exec(query.order_by(col(JoinCode.id)))
        return [_invitation(code, title, groups) for code in codes]


def make_code(
    db: Database, course_id: int, viewer: Person, group_id: int | None, days: int, now: datetime
) -> str:
    """A group has one code at a time: asking again only sets how long it lasts."""
    if not 1 <= days <= MAX_DAYS:
        raise InputError(Phrase("A code may last from 1 to {most} days.", {"most": MAX_DAYS}))
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        check_group(session, course_id, group_id)
        session.exec(delete(JoinCode).where(col(JoinCode.expires_at) <= now))
        theirs = select(JoinCode).filter_by(course_id=course_id, group_id=group_id)
        code = session.exec(theirs).first() or JoinCode(
            code=random_letters(CODE_LETTERS),
            course_id=course_id,
            group_id=group_id,
            expires_at=now,
        )
        code.expires_at = now + timedelta(days=days)
        session.add(code)
        return _shown(code)


def revoke_code(db: Database, course_id: int, viewer: Person, code_id: int) -> None:
    """Those who have joined with it stay."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        session.exec(delete(JoinCode).filter_by(id=code_id, course_id=course_id))


def look_up_code(db: Database, typed: str, address: str, now: datetime) -> Invitation:
    with db.writing() as session:
        WRONG_CODES.spend(session, address, now)
        if invitation := _find(session, typed, now):
            WRONG_CODES.refund(session, address)
            return invitation
    raise InputError(_NO_SUCH_CODE)  # outside the transaction, so that the guess is counted


def join_course(db: Database, typed: str, viewer: Person, address: str, now: datetime) -> int:
    """Enrol someone who has an account, and return the course. A member stays as they are."""
    invitation = look_up_code(db, typed, address, now)
    with db.writing() as session:
        member = session.get(Membership, (invitation.course_id, viewer.id))
        if member is None:
            _admit(session, typed, viewer, now)
        elif member.left_at:
            raise InputError(
                Phrase("You were removed from this course. Ask its teacher to bring you back.")
            )
    return invitation.course_id


def register(
    db: Database, typed: str, name: str, login: str, password: str, address: str, now: datetime
) -> SignedIn:
    """Make a student's account, enrol it and sign it in."""
    invitation = look_up_code(db, typed, address, now)
    with db.writing() as session:  # before the slow hash, and counted even if the login is taken
        REGISTRATIONS.spend(session, invitation.code, now)
    password_hash = hash_chosen(password, login)
    with db.writing() as session:
        person = add_account(session, login, name)
        set_password(session, person.id, password_hash)
        _admit(session, typed, person, now, home=True)
        return open_session(session, person.id, now)


def _admit(session: Session, typed: str, person: Person, now: datetime, home: bool = False) -> None:
    if not (invitation := _find(session, typed, now)):  # revoked this very moment
        raise InputError(_NO_SUCH_CODE)
    enrol(session, invitation.course_id, person, Role.STUDENT, invitation.group_id, home=home)


def _find(session: Session, typed: str, now: datetime) -> Invitation | None:
    query = select(JoinCode, Course.title).join(Course).where(~col(Course.archived))
    query = query.where(JoinCode.code == bare_letters(typed), JoinCode.expires_at > now)
    for code, title in session.exec(query).all():
        return _invitation(code, title, group_names(session, code.course_id))
    return None


def _invitation(code: JoinCode, title: str, groups: dict[int, str]) -> Invitation:
    group = groups[code.group_id] if code.group_id else ""
    return Invitation(
        code.id, _shown(code), code.course_id, title, code.group_id, group, code.expires_at
    )


def _shown(code: JoinCode) -> str:
    return in_fours(code.code).upper()
