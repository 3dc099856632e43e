"""The bank's tables."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered, as_text
from esop.plugins.quiz.questions.model import Kind


class BankQuestion(Numbered, table=True):
    """A question through all its versions, with what the newest is listed and found by."""

    __tablename__ = "quiz_question"
    __table_args__ = (Index(None, "course_id", "deleted", "category"),)

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE")
    version: int = 1  # the newest one's number
    deleted: bool = False  # it has left the bank, but quizzes and answers may still refer to it
    category: str
    name: str
    kind: Kind = Field(sa_type=as_text(Kind))
    words: str  # all its texts, folded for searching


class QuestionVersion(Numbered, table=True):
    """Never changed, so an answer that refers to it stays readable as it was given."""

    __tablename__ = "quiz_question_version"
    __table_args__ = (UniqueConstraint("question_id", "number"),)

    question_id: int = Field(foreign_key="quiz_question.id", ondelete="CASCADE")
    number: int
    content: dict[str, Any] = Field(sa_type=JSON)
    saved_at: datetime


class QuestionPicture(SQLModel, table=True):
    """A picture that some version of a course's question shows."""

    __tablename__ = "quiz_picture"

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE", primary_key=True)
    digest: str = Field(foreign_key="blob.digest", primary_key=True, index=True)


class QuestionUpload(Numbered, table=True):
    """A file that waits while a teacher looks at its preview."""

    __tablename__ = "quiz_upload"
    __table_args__ = {"sqlite_autoincrement": True}  # or an old preview could import a new file

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE", index=True)
    name: str
    content: bytes
    uploaded_at: datetime
