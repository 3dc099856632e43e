"""Using the passport editor's service as its form does."""

from classroom import NOON
from sqlmodel import select

from esop.course.bank.access import find_version
from esop.course.bank.drafts import Origin
from esop.course.bank.editor import send_form
from esop.course.bank.entries import Entries, Upload
from esop.course.problems import load_passport
from esop.course.tables import PoolEntry
from esop.passport.archives import write_archive

PICTURE = b"\x89PNG\r\n\x1a\n and the rest"
BLANK = Origin()


def send(room, fields=None, origin=BLANK, action="save", by=None, now=NOON, **files):
    """Each of `files` is a field's uploads, as contents by name."""
    uploads = {field: [Upload(*file) for file in named.items()] for field, named in files.items()}
    entries = Entries({"action": action, **(fields or {})}, uploads)
    return send_form(room.db, origin, by or room.tom, entries, now, wake=tuple)


def newest(room, problem_id):
    with room.db.reading() as session:
        version_id = find_version(session, problem_id, room.tom)[0].id
    return load_passport(room.db, version_id)


def problem_of(room, assignment):
    with room.db.reading() as session:
        return session.exec(select(PoolEntry.problem_id).filter_by(assignment_id=assignment)).one()


def zipped(files):
    return {"tests.zip": write_archive(files)}
