"""How a quiz is graded. One with no `Scheme` is graded by points."""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered, as_text


class Method(StrEnum):
    POINTS = "points"
    RULE = "rule"
    NETWORK = "network"


class Scheme(SQLModel, table=True):
    __tablename__ = "quiz_scheme"

    quiz_id: int = Field(foreign_key="quiz_quiz.id", primary_key=True, ondelete="CASCADE")
    method: Method = Field(sa_type=as_text(Method))
    steps: list[dict[str, Any]] = Field(sa_type=JSON)  # each a `Step`, from the lowest mark
    required: list[int] = Field(sa_type=JSON)  # questions
    model: bytes | None = None  # the network's `Grader`
    columns: list[int] = Field(default_factory=list, sa_type=JSON)  # its inputs; see `columns_of`


class Example(Numbered, table=True):
    """A vector that the teacher marked. It does not say whose it was."""

    __tablename__ = "quiz_example"

    quiz_id: int = Field(foreign_key="quiz_quiz.id", index=True, ondelete="CASCADE")
    shares: dict[str, float] = Field(sa_type=JSON)  # by column
    mark: str
