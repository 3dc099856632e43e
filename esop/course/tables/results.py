"""The gradebook's cells, and the log of changes to them."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from esop.course.tables.base import Numbered


class Result(SQLModel, table=True):
    """Where one student stands in one assignment. Only `results.py` writes it."""

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(
        foreign_key="account.id", primary_key=True, index=True, ondelete="CASCADE"
    )
    attempts: int = 0  # a judge error is not one
    waiting: bool = False  # a submission has no verdict yet
    solved_in: int | None = None  # the number of the first accepted attempt
    submission_id: int | None = Field(  # the attempt that counts
        default=None, foreign_key="submission.id", index=True, ondelete="SET NULL"
    )
    score: float | None = None  # of the assignment's points, after any penalty
    late: bool = False
    mark: float | None = None  # a teacher's own, which outranks the score
    reason: str = ""

    @property
    def points(self) -> float | None:
        return self.score if self.mark is None else self.mark


class Sitting(Numbered, table=True):
    """A finished attempt at an assignment that a plugin owns, so that it counts without the plugin.

    The plugin writes it, and then calls `refresh_results`.
    """

    assignment_id: int = Field(foreign_key="assignment.id", index=True, ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", index=True, ondelete="CASCADE")
    received_at: datetime
    deadline: datetime | None = None  # its author's at the time; see `Terms.days_late`
    share: float | None = None  # of the points, before any penalty; None while it waits


class MarkChange(Numbered, table=True):
    __tablename__ = "mark_change"

    course_id: int = Field(foreign_key="course.id", index=True, ondelete="CASCADE")
    assignment_id: int = Field(foreign_key="assignment.id", index=True, ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", index=True, ondelete="CASCADE")
    changed_by: int | None = Field(foreign_key="account.id", ondelete="SET NULL")
    changed_at: datetime
    before: float | None  # the points that counted
    after: float | None
    cause: str  # a `Cause`
    reason: str = ""  # as its author typed it
