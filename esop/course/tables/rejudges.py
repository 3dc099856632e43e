"""Judging an assignment's submissions again, by newer passports."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index
from sqlmodel import Field

from esop.contracts import Verdict
from esop.course.tables.base import Numbered, as_text


class Stage(StrEnum):
    OPEN = "open"  # running, or waiting for the teacher; an assignment has one such at most
    APPLIED = "applied"
    CANCELLED = "cancelled"
    UNDONE = "undone"


class Rejudge(Numbered, table=True):
    assignment_id: int = Field(foreign_key="assignment.id", index=True, ondelete="CASCADE")
    started_by: int | None = Field(foreign_key="account.id", ondelete="SET NULL")
    started_at: datetime
    stage: Stage = Field(default=Stage.OPEN, sa_type=as_text(Stage))
    never_lower: bool = False
    submissions: int
    runs: int  # the programs that had to run again


class Alternative(Numbered, table=True):
    """A submission's other judgement: the new one until its rejudge is applied, then the old.

    Applying and undoing both swap the columns that it shares with `Submission`.
    """

    __table_args__ = (Index(None, "rejudge_id", "verdict"),)

    rejudge_id: int = Field(foreign_key="rejudge.id", ondelete="CASCADE")
    submission_id: int = Field(foreign_key="submission.id", index=True, ondelete="CASCADE")
    trial_id: int | None = Field(  # the run that it waits for
        default=None, foreign_key="trial.id", index=True, ondelete="SET NULL"
    )
    reused: str | None = None  # meanwhile, the tests' results that still hold, in JSON
    fault: str | None = None  # why the judge gave up; it then has no verdict, and is never swapped

    version_id: int = Field(foreign_key="passport_version.id", index=True)
    verdict: Verdict | None = Field(default=None, sa_type=as_text(Verdict))
    score: float | None = None
    judgement: str | None = None
    passes: str = ""
    kept_share: float | None = None
