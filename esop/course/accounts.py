"""Accounts, their passwords, sessions and API tokens."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from hashlib import sha256

from sqlalchemy import bindparam
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, or_, select
from werkzeug.security import check_password_hash, generate_password_hash

from esop.contracts import InputError, Phrase
from esop.course.allowances import RateLimit
from esop.course.database import Database
from esop.course.tables import Account, Credential, CredentialKind, Setting

SESSION_LIFETIME = timedelta(hours=12)

# No limit counts an address alone: a whole classroom may sit behind one.
GUESSES_FROM_ONE_ADDRESS = RateLimit("sign-in-here", burst=10, refill=timedelta(minutes=1))
GUESSES_FROM_ANYWHERE = RateLimit("sign-in", burst=100, refill=timedelta(seconds=30))

# Built once, as every request asks it.
_HOLDER = (
    select_columns(*map(col, (Account.id, Account.login, Account.name)))
    .add_columns(col(Account.is_admin), col(Account.may_teach))
    .join(Credential)
    .where(col(Credential.digest) == bindparam("digest"), col(Credential.kind) == bindparam("kind"))
    .where(or_(col(Credential.expires_at).is_(None), col(Credential.expires_at) > bindparam("now")))
)


@dataclass(frozen=True)
class Person:
    id: int
    login: str
    name: str
    is_admin: bool = False
    may_teach: bool = False
    as_student: bool = False  # staff who are looking at their courses as a student would


def person_of(account: Account) -> Person:
    return Person(account.id, account.login, account.name, account.is_admin, account.may_teach)


def add_account(session: Session, login: str, name: str, may_teach: bool = False) -> Person:
    account = Account(login=_plain_login(login), name=name, may_teach=may_teach)
    session.add(account)
    session.flush()
    return person_of(account)


def set_password(session: Session, account_id: int, password_hash: str) -> None:
    """Replace the password, and end the sessions and tokens got with the old one."""
    session.get_one(Account, account_id).password_hash = password_hash
    session.exec(delete(Credential).where(col(Credential.account_id) == account_id))


def issue_credential(
    session: Session, account_id: int, kind: CredentialKind, expires_at: datetime | None = None
) -> str:
    """Return a new secret. Only its hash is stored, so it cannot be shown again."""
    secret = secrets.token_hex(24)
    session.add(
        Credential(digest=_digest(secret), account_id=account_id, kind=kind, expires_at=expires_at)
    )
    return secret


def sign_in(
    db: Database, login: str, password: str, address: str, now: datetime
) -> tuple[Person, str]:
    """Check a password, and return its owner with the secret of a new session."""
    login = _plain_login(login)
    limits = {GUESSES_FROM_ONE_ADDRESS: f"{address} {login}", GUESSES_FROM_ANYWHERE: login}
    # Counted before the slow check, or guesses sent together would all get through.
    with db.writing() as session:
        for limit, subject in limits.items():
            limit.spend(session, subject, now)
        account = session.exec(select(Account).where(Account.login == login)).first()

    known_hash = account.password_hash if account else None
    if not check_password_hash(known_hash or _decoy_hash(), password) or account is None:
        raise InputError(Phrase("The login or the password is wrong."))

    with db.writing() as session:
        for limit, subject in limits.items():
            limit.restore(session, subject)
        session.exec(delete(Credential).where(col(Credential.expires_at) <= now))
        ends = now + SESSION_LIFETIME
        secret = issue_credential(session, account.id, CredentialKind.SESSION, ends)
    return person_of(account), secret


def sign_out(db: Database, secret: str) -> None:
    with db.writing() as session:
        session.exec(delete(Credential).where(col(Credential.digest) == _digest(secret)))


def identify(db: Database, secret: str, kind: CredentialKind, now: datetime) -> Person | None:
    """Whose secret this is, if it is still good."""
    with db.reading() as session:
        asked = {"digest": _digest(secret), "kind": kind, "now": now}
        row = session.connection().execute(_HOLDER, asked).first()
    return Person(*row) if row else None


def has_accounts(db: Database) -> bool:
    with db.reading() as session:
        return session.exec(select(Account.id).limit(1)).first() is not None


def cookie_key(db: Database) -> str:
    """The key that signs this site's cookies, made at random on first use."""
    with db.writing() as session:
        setting = session.get(Setting, "cookie_key")
        if setting is None:
            setting = Setting(name="cookie_key", value=secrets.token_hex(32))
            session.add(setting)
        return setting.value


def _plain_login(login: str) -> str:
    return login.replace("\0", "").strip().lower()


def _digest(secret: str) -> str:
    # A secret has 192 random bits, so a fast hash is enough.
    return sha256(secret.encode()).hexdigest()


@cache
def _decoy_hash() -> str:
    """Checked for an unknown login, so that the time taken does not tell who has an account."""
    return generate_password_hash(secrets.token_hex(24))
