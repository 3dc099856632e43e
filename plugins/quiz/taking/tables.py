"""Attempts and their answers."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered


class Attempt(Numbered, table=True):
    """One with a `sitting_id` is a student's and is handed in."""

    __tablename__ = "quiz_attempt"
    __table_args__ = (Index(None, "assignment_id", "account_id"),)

    assignment_id: int = Field(foreign_key="quiz_quiz.id", ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", index=True, ondelete="CASCADE")
    preview: bool = False  # by one of the staff: it reaches no gradebook
    started_at: datetime
    minutes: int | None = None  # its limit at the start, which a later change cannot shorten
    answered_at: datetime  # when its latest answer was received; lateness goes by this
    finished_at: datetime | None = None  # an answer received by then counts, whenever written
    timed_out: bool = False
    revision: int = 0  # counts the saves
    sitting_id: int | None = Field(
        default=None, foreign_key="sitting.id", unique=True, ondelete="CASCADE"
    )


class Slot(SQLModel, table=True):
    """The question that stands in one place of an attempt, and the answer to it."""

    __tablename__ = "quiz_slot"

    attempt_id: int = Field(foreign_key="quiz_attempt.id", primary_key=True, ondelete="CASCADE")
    place: int = Field(primary_key=True)  # from 1, as on the student's screen
    item_id: int | None = Field(foreign_key="quiz_item.id", index=True, ondelete="SET NULL")
    question_id: int = Field(foreign_key="quiz_question.id", ondelete="CASCADE")
    version_id: int = Field(foreign_key="quiz_question_version.id", ondelete="CASCADE")  # as shown
    key_id: int = Field(  # the version that grades it; a regrade moves it on
        foreign_key="quiz_question_version.id", ondelete="CASCADE"
    )
    weight: float  # 0 for a description
    seed: int | None  # of the options' order; never sent to a browser
    answer: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)  # to the version shown
    stamp: int = Field(default=0, sa_type=BigInteger)  # when it was given, in ms since 1970
    revision: int = 0  # the attempt's, when this was last saved
    share: float | None = 0  # by the key, once handed in; None needs a teacher
    mark: float | None = None  # a teacher's own share, which outranks that
    comment: str = ""

    @property
    def earned(self) -> float | None:
        return self.share if self.mark is None else self.mark
