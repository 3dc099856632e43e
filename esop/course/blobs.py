"""Files, stored by the hash of their content."""

from hashlib import sha256

from sqlmodel import Session, select

from esop.course.tables import Blob


def store_blob(session: Session, content: bytes) -> str:
    digest = sha256(content).hexdigest()
    if session.exec(select(Blob.digest).where(Blob.digest == digest)).first() is None:
        session.add(Blob(digest=digest, content=content))
        session.flush()
    return digest


def load_blob(session: Session, digest: str) -> bytes:
    return session.exec(select(Blob.content).where(Blob.digest == digest)).one()
