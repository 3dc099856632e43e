"""The one-time link that creates a site's administrator."""

import hmac
import secrets
from datetime import datetime

from sqlmodel import Session, delete, select

from esop.contracts import Phrase
from esop.course.accounts import SignedIn, add_account, open_session, set_password
from esop.course.database import Database
from esop.course.errors import Closed
from esop.course.passwords import hash_chosen
from esop.course.tables import Account, Setting

_SETTING = "setup_key"


def setup_key(db: Database) -> str | None:
    """The link's secret: the same at each start, until the site has an administrator."""
    with db.writing() as session:
        if _has_administrator(session):
            return None
        setting = session.get(Setting, _SETTING)
        session.add(setting := setting or Setting(name=_SETTING, value=secrets.token_hex(16)))
        return setting.value


def check_setup_key(db: Database, key: str) -> None:
    with db.reading() as session:
        _check(session, key)


def create_administrator(
    db: Database, key: str, name: str, login: str, password: str, now: datetime
) -> SignedIn:
    """They may teach too, as on a small site they are the teacher."""
    check_setup_key(db, key)
    password_hash = hash_chosen(password, login)
    with db.writing() as session:
        _check(session, key)
        session.exec(delete(Setting).filter_by(name=_SETTING))
        person = add_account(session, login, name, may_teach=True)
        session.get_one(Account, person.id).is_admin = True
        set_password(session, person.id, password_hash)
        return open_session(session, person.id, now)


def _check(session: Session, key: str) -> None:
    setting = session.get(Setting, _SETTING)
    right = setting and hmac.compare_digest(setting.value.encode(), key.encode())
    if not right or _has_administrator(session):
        raise Closed(
            Phrase(
                "This link is incomplete or has been used. Sign in, or copy the whole link "
                "from where ESOP was started."
            )
        )


def _has_administrator(session: Session) -> bool:
    return session.exec(select(Account.id).filter_by(is_admin=True)).first() is not None
