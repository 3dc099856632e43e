"""The files of a reading page. Callers have checked who is asking."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.blobs import drop_unused_blobs, store_blob
from esop.course.tables.materials import Attachment

UPLOAD_MIB = 50  # of all the files in one save
UPLOAD_BYTES = UPLOAD_MIB << 20
FILES_ON_A_PAGE = 50
NAME_CHARACTERS = 120

# Known by their first bytes, never by their names. SVG is not among them: it can hold a script.
_PICTURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/bmp": rb"BM....\0\0\0\0",
}


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class Attached:
    id: int
    name: str
    size: int
    picture_type: str | None


def accept_uploads(uploads: Sequence[Upload]) -> list[Upload]:
    """The same files under names that any system can save, or `InputError`."""
    if sum(len(upload.content) for upload in uploads) > UPLOAD_BYTES:
        raise upload_too_large()
    if len(uploads) > FILES_ON_A_PAGE:
        raise _too_many()
    accepted: dict[str, Upload] = {}
    for upload in uploads:
        name = plain_name(upload.name)
        if not upload.content:
            raise InputError(Phrase("This file is empty. Save it, and choose it again."), name)
        if name in accepted:
            raise InputError(Phrase("Two of the files have this name. Rename one."), name)
        accepted[name] = Upload(name, upload.content)
    return list(accepted.values())


def plain_name(name: str) -> str:
    """A file's name without its folder, and without what Windows or a header cannot hold."""
    # A Mac sends й as two characters, which would not match the name typed in a link.
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1])
    name = "".join(filter(str.isprintable, re.sub(r"\s", " ", name)))
    name = re.sub(r'[<>:"|?*]', "_", name)
    if len(name) > NAME_CHARACTERS:
        suffix = PurePosixPath(name).suffix[:16]
        name = name[: NAME_CHARACTERS - len(suffix)] + suffix
    return name.lstrip().rstrip(". ") or "file"


def upload_too_large() -> InputError:
    return InputError(
        Phrase(
            "The files are too large: one save takes {limit} MiB. "
            "Attach them a few at a time, or give a link.",
            {"limit": UPLOAD_MIB},
        )
    )


def attachments_of(session: Session, page_id: int) -> tuple[Attached, ...]:
    rows = session.exec(select(Attachment).filter_by(page_id=page_id).order_by(col(Attachment.id)))
    return tuple(Attached(row.id, row.name, row.size, row.picture_type) for row in rows)


def change_attachments(
    session: Session, page_id: int, uploads: Sequence[Upload], removed: Collection[str]
) -> bool:
    """Remove files by name, and add accepted ones, each in place of its namesake.

    Return whether anything changed.
    """
    rows = {row.name: row for row in session.exec(select(Attachment).filter_by(page_id=page_id))}
    before = {name: row.content_digest for name, row in rows.items()}
    for name in rows.keys() & set(removed) - {upload.name for upload in uploads}:
        session.delete(rows.pop(name))
    for upload in uploads:
        digest = store_blob(session, upload.content)
        fresh = Attachment(
            page_id=page_id,
            name=upload.name,
            size=len(upload.content),
            picture_type=_picture_type(upload.content),
            content_digest=digest,
        )
        row = rows.setdefault(upload.name, fresh)  # a namesake keeps its id, so links to it hold
        session.add(row.sqlmodel_update(fresh.model_dump(exclude={"id"})))
    if len(rows) > FILES_ON_A_PAGE:
        raise _too_many()
    after = {name: row.content_digest for name, row in rows.items()}
    drop_unused_blobs(session, set(before.values()) - set(after.values()))
    return after != before


def _picture_type(content: bytes) -> str | None:
    return next((kind for kind, start in _PICTURES.items() if re.match(start, content, re.S)), None)


def _too_many() -> InputError:
    return InputError(
        Phrase(
            "A page holds {limit} files at most. Remove some, or pack them into a zip.",
            {"limit": FILES_ON_A_PAGE},
        )
    )
