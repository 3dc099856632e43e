"""Short news from a course's teachers to its class."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_in, place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.materials.texts import Overtaken, accept_text
from esop.course.tables import MAX_ID, Account, Role
from esop.course.tables.materials import Announcement

TEXT_CHARACTERS = 5000
PAGE_SIZE = 20
DOUBLE_CLICK = timedelta(minutes=1)  # the same words again within this are the same announcement


@dataclass(frozen=True)
class Posted:
    id: int
    text: str
    author: str | None  # None if their account is gone
    posted_at: datetime
    edited_at: datetime | None
    revision: int


@dataclass(frozen=True)
class Board:
    announcements: list[Posted]  # newest first
    older: int | None  # the `before` that gives the next page


def latest_announcements(session: Session, course_id: int, limit: int) -> list[Posted]:
    """Newest first. The caller has checked who is asking."""
    return _posted(session, course_id, limit)


def list_announcements(
    db: Database, course_id: int, viewer: Person, before: int | None = None
) -> Board:
    earlier = [col(Announcement.id) < before] if before and 0 < before <= MAX_ID else []
    with db.reading() as session:
        place_in(session, course_id, viewer)
        found = _posted(session, course_id, PAGE_SIZE + 1, *earlier)
    return Board(found[:PAGE_SIZE], found[PAGE_SIZE - 1].id if found[PAGE_SIZE:] else None)


def read_announcement(db: Database, course_id: int, announcement_id: int, viewer: Person) -> Posted:
    with db.reading() as session:
        place_in(session, course_id, viewer)
        for found in _posted(session, course_id, 1, col(Announcement.id) == announcement_id):
            return found
    raise NotFound


def announce(db: Database, course_id: int, author: Person, text: str, now: datetime) -> int:
    with db.writing() as session:
        place_to_change(session, course_id, author, Role.TEACHER)
        text = _accept(text)
        for last in latest_announcements(session, course_id, 1):
            if last.text == text and now - last.posted_at < DOUBLE_CLICK:
                return last.id
        row = Announcement(course_id=course_id, author_id=author.id, text=text, posted_at=now)
        session.add(row)
    return row.id


def edit_announcement(
    db: Database,
    course_id: int,
    announcement_id: int,
    editor: Person,
    text: str,
    revision: int,
    now: datetime,
) -> None:
    """Raise `Overtaken` unless `revision`, the one that the editor started from, is the newest."""
    with db.writing() as session:
        row = _to_change(session, course_id, announcement_id, editor)
        text = _accept(text)
        if text == row.text:
            return
        if revision != row.revision:
            raise Overtaken
        row.text, row.edited_at, row.revision = text, now, revision + 1


def delete_announcement(db: Database, course_id: int, announcement_id: int, editor: Person) -> None:
    with db.writing() as session:
        session.delete(_to_change(session, course_id, announcement_id, editor))


def _accept(text: str) -> str:
    if not (text := accept_text(text, TEXT_CHARACTERS)):
        raise InputError(Phrase("The announcement is empty. Write its text."))
    return text


def _to_change(
    session: Session, course_id: int, announcement_id: int, editor: Person
) -> Announcement:
    place_to_change(session, course_id, editor, Role.TEACHER)
    row = session.get(Announcement, announcement_id, with_for_update=True)
    if row is None or row.course_id != course_id:
        raise NotFound
    return row


def _posted(
    session: Session, course_id: int, limit: int, *conditions: ColumnElement[bool]
) -> list[Posted]:
    query = (
        select(Announcement, Account.name)
        .outerjoin(Account)
        .where(Announcement.course_id == course_id, *conditions)
        .order_by(col(Announcement.id).desc())
        .limit(limit)
    )
    return [
        Posted(row.id, row.text, author, row.posted_at, row.edited_at, row.revision)
        for row, author in session.exec(query)
    ]
