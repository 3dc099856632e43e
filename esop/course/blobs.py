"""Files, stored by the hash of their content."""

from collections.abc import Iterable
from hashlib import sha256

from sqlalchemy import Column, exists
from sqlmodel import Session, col, delete, select

from esop.course.tables import Blob, PassportVersion, Trial

# These map names to digests in JSON, where no foreign key sees them.
DIGEST_MAPS = (col(PassportVersion.files), col(Trial.outputs))
BATCH = 500  # values in one statement


def store_blob(session: Session, content: bytes) -> str:
    digest = sha256(content).hexdigest()
    if session.exec(select(Blob.digest).where(Blob.digest == digest)).first() is None:
        session.add(Blob(digest=digest, content=content))
        session.flush()
    return digest


def load_blob(session: Session, digest: str) -> bytes:
    return session.exec(select(Blob.content).where(Blob.digest == digest)).one()


def digest_columns() -> list[Column[str]]:
    """Every column with a foreign key to a blob."""
    keys = (key for table in Blob.metadata.sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.target_fullname == "blob.digest"]


def drop_unused_blobs(session: Session, digests: Iterable[str]) -> None:
    """Delete those of these blobs that no row refers to any more."""
    if not (suspects := set(digests)):
        return
    session.flush()
    for column in DIGEST_MAPS:
        for named in session.exec(select(column).execution_options(yield_per=BATCH)):
            suspects.difference_update(named.values())
    unused = [~exists().where(column == Blob.digest) for column in digest_columns()]
    listed = sorted(suspects)
    for start in range(0, len(listed), BATCH):
        among = col(Blob.digest).in_(listed[start : start + BATCH])
        session.exec(delete(Blob).where(among, *unused))
