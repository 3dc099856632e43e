"""What a course gives its students to read."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from esop.course.tables.base import FRESH_IDS, Numbered


class Announcement(Numbered, table=True):
    __table_args__ = FRESH_IDS

    course_id: int = Field(foreign_key="course.id", index=True, ondelete="CASCADE")
    author_id: int | None = Field(foreign_key="account.id", ondelete="SET NULL")
    text: str  # Markdown
    posted_at: datetime
    edited_at: datetime | None = None
    revision: int = 1  # one more with each change, so that a stale form is noticed


class Page(Numbered, table=True):
    __tablename__ = "reading_page"
    __table_args__ = FRESH_IDS

    course_id: int = Field(foreign_key="course.id", index=True, ondelete="CASCADE")
    position: int
    title: str
    text: str  # Markdown
    draft: bool = False
    release_at: datetime | None = None  # unless it is a draft, students see it from then on
    revision: int = 1  # one more with each change, so that a stale form is noticed


class Attachment(Numbered, table=True):
    __table_args__ = (UniqueConstraint("page_id", "name"),)

    page_id: int = Field(foreign_key="reading_page.id", ondelete="CASCADE")
    name: str
    size: int
    picture_type: str | None  # its media type, if it is a picture that is safe to show
    content_digest: str = Field(foreign_key="blob.digest", index=True)
