"""A quiz's latest analysis, which a chore keeps up with its results."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel


class StoredAnalysis(SQLModel, table=True):
    __tablename__ = "quiz_analysis"

    quiz_id: int = Field(foreign_key="quiz_quiz.id", primary_key=True, ondelete="CASCADE")
    findings: dict[str, Any] = Field(sa_type=JSON)  # an `Analysis`
    question_ids: list[int] = Field(sa_type=JSON)  # of its items
