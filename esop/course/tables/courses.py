"""Courses, their groups and their members."""

from datetime import UTC, datetime
from enum import StrEnum

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from esop.course.tables.base import Numbered, as_text


class Role(StrEnum):
    """From the fewest rights to the most."""

    STUDENT = "student"
    ASSISTANT = "assistant"  # sees the class and marks it
    TEACHER = "teacher"  # also sets the course up


class Course(Numbered, table=True):
    title: str
    zone: str = "UTC"  # the IANA time zone in which its staff type dates
    archived: bool = False  # it can be read but not changed


class Group(Numbered, table=True):
    __tablename__ = "study_group"
    __table_args__ = (UniqueConstraint("course_id", "name"),)

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE")
    name: str


class Membership(SQLModel, table=True):
    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(
        foreign_key="account.id", primary_key=True, index=True, ondelete="CASCADE"
    )
    role: Role = Field(sa_type=as_text(Role))
    group_id: int | None = Field(
        default=None, foreign_key="study_group.id", index=True, ondelete="SET NULL"
    )
    number: str = ""  # the student's ID in the roster; text, for its leading zeros
    joined_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    left_at: datetime | None = None  # one who has left keeps their marks and sees nothing
    home: bool = False  # the account was made here, so this course's teachers look after it
