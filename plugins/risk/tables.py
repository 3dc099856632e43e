"""What the plugin stores."""

from datetime import datetime

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered


class Forecast(SQLModel, table=True):
    __tablename__ = "risk_forecast"

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    made_at: datetime
    summary_json: str  # a `Summary`, which names no student


class StudentRisk(SQLModel, table=True):
    __tablename__ = "risk_student"
    __table_args__ = (Index(None, "course_id", "risk"),)

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(
        foreign_key="account.id", primary_key=True, index=True, ondelete="CASCADE"
    )
    group: str
    risk: float
    unit: int  # of the map
    percents: list[float | None] = Field(sa_type=JSON)  # at the latest checkpoints
    reasons_json: str  # `Phrase`s


class PastCourse(SQLModel, table=True):
    """An earlier course of this site that a course's forecasts learn from."""

    __tablename__ = "risk_past_course"

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    past_id: int = Field(foreign_key="course.id", primary_key=True, index=True, ondelete="CASCADE")


class PastTable(Numbered, table=True):
    """An uploaded gradebook. Only its marks and outcomes are kept, with no names."""

    __tablename__ = "risk_past_table"

    course_id: int = Field(foreign_key="course.id", index=True, ondelete="CASCADE")
    name: str
    students: int
    pass_mark: float
    cohorts_json: str  # see `uploads.py`
