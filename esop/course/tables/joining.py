"""Codes with which students enrol themselves."""

from datetime import datetime

from sqlmodel import Field

from esop.course.tables.base import Numbered


class JoinCode(Numbered, table=True):
    __tablename__ = "join_code"

    code: str = Field(unique=True)  # kept legible, as the teacher shows it to the class
    course_id: int = Field(foreign_key="course.id", index=True, ondelete="CASCADE")
    group_id: int | None = Field(default=None, foreign_key="study_group.id", ondelete="CASCADE")
    expires_at: datetime
