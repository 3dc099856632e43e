"""Problems and the versions of their passports."""

from datetime import datetime

from sqlalchemy import JSON
from sqlmodel import Field

from esop.course.tables.base import Numbered


class Problem(Numbered, table=True):
    code: str
    owner_id: int | None = Field(
        default=None, foreign_key="account.id", index=True, ondelete="SET NULL"
    )


class PassportVersion(Numbered, table=True):
    """A problem's passport as once saved. It never changes, and the newest is in force."""

    __tablename__ = "passport_version"

    problem_id: int | None = Field(foreign_key="problem.id", index=True)  # none: only for a trial
    saved_at: datetime
    title: str
    points: float
    test_count: int
    task: str  # a `Task` in JSON, so that no page loads a hidden test
    outline: str  # for comparing versions without their files; see `outlines.py`
    files: dict[str, str] = Field(sa_type=JSON)  # path to the digest of a blob
