"""A course's reading pages: who sees them, their order, and saving them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from sqlalchemy import ColumnElement, true
from sqlalchemy.orm import defer
from sqlmodel import Session, and_, col, func, or_, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.blobs import load_blob
from esop.course.courses import Place, place_in, place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.materials.attachments import (
    Attached,
    Upload,
    accept_uploads,
    attachments_of,
    change_attachments,
)
from esop.course.materials.texts import Overtaken, accept_text
from esop.course.tables import Role
from esop.course.tables.materials import Attachment, Page

TITLE_CHARACTERS = 200
TEXT_CHARACTERS = 100_000
PAGES_IN_A_COURSE = 200


@dataclass(frozen=True)
class Writing:
    """What a teacher says about a page."""

    title: str
    text: str = ""
    draft: bool = False
    release_at: datetime | None = None


@dataclass(frozen=True)
class Entry:
    """A page as one row of the list."""

    id: int
    title: str
    draft: bool
    release_at: datetime | None  # None once that time has come
    files: int


@dataclass(frozen=True)
class Reading:
    entry: Entry
    writing: Writing
    revision: int
    attachments: tuple[Attached, ...]
    previous: Entry | None
    next: Entry | None


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    picture_type: str | None


def list_pages(db: Database, course_id: int, viewer: Person, now: datetime) -> list[Entry]:
    with db.reading() as session:
        return _entries(session, place_in(session, course_id, viewer), now)


def read_page(db: Database, course_id: int, page_id: int, viewer: Person, now: datetime) -> Reading:
    """Raise `NotFound` for a student if it is a draft, or not released yet."""
    with db.reading() as session:
        entries = _entries(session, place_in(session, course_id, viewer), now)
        for previous, entry, following in zip(
            [None, *entries], entries, [*entries[1:], None], strict=False
        ):
            if entry.id == page_id:
                row, files = session.get_one(Page, page_id), attachments_of(session, page_id)
                return Reading(entry, _writing_of(row), row.revision, files, previous, following)
    raise NotFound


def open_attachment(
    db: Database, course_id: int, attachment_id: int, viewer: Person, now: datetime
) -> Download:
    """Whoever may read the page may have its files."""
    with db.reading() as session:
        visible = _visible_in(place_in(session, course_id, viewer), now)
        query = select(Attachment).join(Page).where(Attachment.id == attachment_id, visible)
        if (row := session.exec(query).first()) is None:
            raise NotFound
        return Download(row.name, load_blob(session, row.content_digest), row.picture_type)


def add_page(
    db: Database, course_id: int, author: Person, writing: Writing, uploads: Sequence[Upload] = ()
) -> int:
    """Put it last. If the last page says just the same, this is a double click, and it is kept."""
    with db.writing() as session:
        place_to_change(session, course_id, author, Role.TEACHER)
        writing, uploads = _accept(writing), accept_uploads(uploads)
        pages = _in_order(session, course_id)
        if pages and _writing_of(pages[-1]) == writing:
            page = pages[-1]
        elif len(pages) >= PAGES_IN_A_COURSE:
            raise InputError(
                Phrase(
                    "A course holds {limit} pages at most. Delete one, or join two into one.",
                    {"limit": PAGES_IN_A_COURSE},
                )
            )
        else:
            position = pages[-1].position + 1 if pages else 0
            page = Page(course_id=course_id, position=position, **asdict(writing))
            session.add(page)
            session.flush()
        change_attachments(session, page.id, uploads, ())
        return page.id


def save_page(
    db: Database,
    course_id: int,
    page_id: int,
    editor: Person,
    writing: Writing,
    revision: int,
    uploads: Sequence[Upload] = (),
    removed: Collection[str] = (),
) -> None:
    """Raise `Overtaken` unless `revision`, the one that the editor started from, is the newest.

    `removed` names attachments. All of the save happens, or none of it.
    """
    with db.writing() as session:
        page = _to_change(session, course_id, page_id, editor)
        writing = _accept(writing)
        files_changed = change_attachments(session, page_id, accept_uploads(uploads), removed)
        if writing == _writing_of(page) and not files_changed:
            return
        if revision != page.revision:
            raise Overtaken
        page.sqlmodel_update({**asdict(writing), "revision": revision + 1})


def move_page(db: Database, course_id: int, page_id: int, editor: Person, index: int) -> None:
    """Give it this place in the list, counted from 0."""
    with db.writing() as session:
        moved = _to_change(session, course_id, page_id, editor)
        pages = [page for page in _in_order(session, course_id) if page is not moved]
        pages.insert(max(0, min(index, len(pages))), moved)
        for position, page in enumerate(pages):
            page.position = position


def delete_page(db: Database, course_id: int, page_id: int, editor: Person) -> None:
    with db.writing() as session:
        page = _to_change(session, course_id, page_id, editor)
        names = [attached.name for attached in attachments_of(session, page_id)]
        change_attachments(session, page_id, (), names)
        session.delete(page)


def _accept(writing: Writing) -> Writing:
    title = " ".join(writing.title.replace("\0", "").split())
    if not 0 < len(title) <= TITLE_CHARACTERS:
        limit = {"limit": TITLE_CHARACTERS}
        raise InputError(Phrase("Give the page a title of at most {limit} characters.", limit))
    return replace(writing, title=title, text=accept_text(writing.text, TEXT_CHARACTERS))


def _writing_of(page: Page) -> Writing:
    return Writing(page.title, page.text, page.draft, page.release_at)


def _to_change(session: Session, course_id: int, page_id: int, editor: Person) -> Page:
    place_to_change(session, course_id, editor, Role.TEACHER)
    page = session.get(Page, page_id, with_for_update=True)
    if page is None or page.course_id != course_id:
        raise NotFound
    return page


def _visible_in(course: Place, now: datetime) -> ColumnElement[bool]:
    due = or_(col(Page.release_at).is_(None), col(Page.release_at) <= now)
    released = true() if course.staff else and_(~col(Page.draft), due)
    return and_(Page.course_id == course.id, released)


def _in_order(session: Session, course_id: int) -> Sequence[Page]:
    query = select(Page).filter_by(course_id=course_id).order_by(col(Page.position), col(Page.id))
    return session.exec(query.options(defer(Page.text))).all()  # type: ignore[arg-type]


def _entries(session: Session, course: Place, now: datetime) -> list[Entry]:
    files = select(func.count()).where(Attachment.page_id == Page.id).scalar_subquery()
    query = select(Page, files).where(_visible_in(course, now))
    query = query.order_by(col(Page.position), col(Page.id))
    return [
        Entry(
            page.id,
            page.title,
            page.draft,
            page.release_at if page.release_at and page.release_at > now else None,
            count,
        )
        for page, count in session.exec(query.options(defer(Page.text)))  # type: ignore[arg-type]
    ]
