"""The plugin's tables. No model is stored, so none outlives a student's erasure."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered, as_text


class Purpose(StrEnum):
    FACTS = "facts"  # more about the course's students
    KNOWN = "known"  # past students, with their grades


class Setup(SQLModel, table=True):
    __tablename__ = "grades_setup"

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE", primary_key=True)
    # Whose earlier courses may be learned from.
    teacher_id: int | None = Field(foreign_key="account.id", ondelete="SET NULL")
    passed_over: list[int] = Field(default_factory=list, sa_type=JSON)  # of those courses
    personal: bool = False  # columns such as sex, age or region are used


class Upload(Numbered, table=True):
    __tablename__ = "grades_upload"
    __table_args__ = (UniqueConstraint("course_id", "purpose"),)

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE")
    purpose: Purpose = Field(sa_type=as_text(Purpose))
    name: str  # of the file
    headings: list[str] = Field(sa_type=JSON)
    target: str = ""  # the heading of the known grades


class UploadedRow(Numbered, table=True):
    """It holds no name. It goes when its student is erased from the course that it names."""

    __tablename__ = "grades_row"

    upload_id: int = Field(foreign_key="grades_upload.id", ondelete="CASCADE", index=True)
    course_id: int | None = Field(foreign_key="course.id", ondelete="CASCADE", index=True)
    account_id: int | None = Field(foreign_key="account.id", ondelete="CASCADE", index=True)
    cells: dict[str, str] = Field(sa_type=JSON)


class Run(SQLModel, table=True):
    """The latest forecast's `Summary`, which is about no one student."""

    __tablename__ = "grades_run"

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE", primary_key=True)
    made_at: datetime
    summary: dict[str, Any] = Field(sa_type=JSON)


class StudentForecast(SQLModel, table=True):
    __tablename__ = "grades_forecast"

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE", primary_key=True)
    account_id: int = Field(
        foreign_key="account.id", ondelete="CASCADE", primary_key=True, index=True
    )
    grade: str
    chances: dict[str, float] = Field(sa_type=JSON)  # by grade
    so_far: float | None  # the mean percent of their checkpoints
    outlook: float  # the expected place on the scale; the list begins with the lowest
