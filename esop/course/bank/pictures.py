"""A statement's pictures. Students get those that it shows, and no other file of the passport."""

from collections.abc import Mapping
from datetime import datetime
from urllib.parse import unquote

from sqlmodel import Session, select

from esop.course.accounts import Person
from esop.course.assignments import find_assignment
from esop.course.blobs import load_blob, peek_blobs
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.problems import load_task
from esop.course.tables import PassportVersion
from esop.passport.pictures import picture_path, picture_type, shown_pictures


def open_picture(
    db: Database, assignment_id: int, path: str, viewer: Person, now: datetime
) -> bytes:
    with db.reading() as session:
        version_id = find_assignment(session, assignment_id, viewer, now).version_id
        files = session.exec(select(PassportVersion.files).filter_by(id=version_id)).one()
        shown = _shown(load_task(session, version_id).statement, files)
        for address, digest in shown.items():
            if digest and _key(address) == path.lower():
                content = load_blob(session, digest)
                if picture_type(content):
                    return content
    raise NotFound


def unseen_pictures(session: Session, statement: str, files: Mapping[str, str]) -> list[str]:
    """The addresses in the statement at which a student would see no picture."""
    shown = _shown(statement, files)
    starts = peek_blobs(session, filter(None, shown.values()), 16)
    return [unquote(a) for a, d in shown.items() if not (d and picture_type(starts[d][0]))]


def _shown(statement: str, files: Mapping[str, str]) -> dict[str, str | None]:
    digests = {path.lower(): digest for path, digest in files.items()}
    return {address: digests.get(_key(address)) for address in shown_pictures(statement)}


def _key(address: str) -> str:
    return (picture_path(address) or "").lower()
