"""Files, stored by the hash of their content."""

from collections.abc import Collection
from hashlib import sha256

from sqlalchemy import exists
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


def drop_unused_blobs(session: Session, among: Collection[str] | None = None) -> None:
    """Delete the blobs that no row refers to: all such, or those among a few."""
    keys = (key for table in Blob.metadata.sorted_tables for key in table.foreign_keys)
    holders = [key.parent for key in keys if key.target_fullname == "blob.digest"]
    query = select(Blob.digest).where(*(~exists().where(each == Blob.digest) for each in holders))
    unused = set(session.exec(query if among is None else query.where(col(Blob.digest).in_(among))))
    for column in DIGEST_MAPS if unused else ():
        for named in session.exec(select(column).execution_options(yield_per=BATCH)):
            unused.difference_update(named.values())
    listed = sorted(unused)
    for start in range(0, len(listed), BATCH):
        session.exec(delete(Blob).where(col(Blob.digest).in_(listed[start : start + BATCH])))
