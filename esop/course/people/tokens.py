"""A person's own API tokens."""

import hmac
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, checked_name, digest_of
from esop.course.database import Database
from esop.course.tables import Credential, CredentialKind

MAX_TOKENS = 20


@dataclass(frozen=True)
class Token:
    digest: str  # names the token, and opens nothing
    label: str
    issued_at: datetime | None


def token_secret(key: str, form_key: str) -> str:
    """The same for the same session and form, so that a double click makes one token."""
    return hmac.digest(key.encode(), f"token {form_key}".encode(), "sha256")[:24].hex()


def list_tokens(db: Database, viewer: Person) -> list[Token]:
    with db.reading() as session:
        return _tokens(session, viewer)


def add_token(db: Database, viewer: Person, label: str, secret: str, now: datetime) -> None:
    token = Credential(
        digest=digest_of(secret),
        account_id=viewer.id,
        kind=CredentialKind.API_TOKEN,
        label=checked_name(label),
        issued_at=now,
    )
    with db.writing() as session:
        if session.get(Credential, token.digest):
            return
        if len(_tokens(session, viewer)) >= MAX_TOKENS:
            most = {"most": MAX_TOKENS}
            raise InputError(Phrase("You may have {most} tokens at most. Revoke one first.", most))
        session.add(token)


def revoke_token(db: Database, viewer: Person, digest: str) -> None:
    with db.writing() as session:
        for token in _tokens(session, viewer):
            if token.digest == digest:
                session.exec(delete(Credential).filter_by(digest=digest))


def _tokens(session: Session, viewer: Person) -> list[Token]:
    query = select(Credential).filter_by(account_id=viewer.id, kind=CredentialKind.API_TOKEN)
    found = session.exec(query.order_by(col(Credential.issued_at)))
    return [Token(each.digest, each.label, each.issued_at) for each in found]
