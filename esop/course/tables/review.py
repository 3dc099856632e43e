"""What staff and a student say to each other about the student's work."""

from datetime import datetime

from sqlalchemy import Index, text
from sqlmodel import Field

from esop.course.tables.base import FRESH_IDS, Numbered

_OPEN = text("answered_at IS NULL")


class Comment(Numbered, table=True):
    """Those on one line of a submission make a thread, and so do those on the whole of it."""

    __table_args__ = (
        Index(None, "account_id", "unread"),
        Index(None, "assignment_id", "from_staff", "unread"),
        FRESH_IDS,
    )

    submission_id: int = Field(foreign_key="submission.id", index=True, ondelete="CASCADE")
    # These two repeat the submission's, so that what is unread is counted from an index.
    assignment_id: int = Field(foreign_key="assignment.id", ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", ondelete="CASCADE")
    written_by: int | None = Field(foreign_key="account.id", index=True, ondelete="SET NULL")
    from_staff: bool
    written_at: datetime
    edited_at: datetime | None = None
    line: int | None = None  # from 1; None for the whole submission
    text: str
    unread: bool = True  # by the other side: the student, or all of the staff


class Appeal(Numbered, table=True):
    """A student's request to look at one cell of the gradebook again."""

    __table_args__ = (
        Index(None, "course_id", "answered_at"),
        Index(
            "uq_appeal_open",
            "assignment_id",
            "account_id",
            unique=True,
            sqlite_where=_OPEN,
            postgresql_where=_OPEN,
        ),
        FRESH_IDS,
    )

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE")
    assignment_id: int = Field(foreign_key="assignment.id", ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", index=True, ondelete="CASCADE")
    opened_at: datetime
    text: str
    before: float | None  # the points that counted when it was opened
    answered_at: datetime | None = None
    answered_by: int | None = Field(default=None, foreign_key="account.id", ondelete="SET NULL")
    answer: str = ""
    after: float | None = None  # and when it was answered
    unread: bool = False  # the answer, by the student
