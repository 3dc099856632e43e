"""What a teacher sets up. Dates, points and attempts are the assignment's own."""

from enum import StrEnum

from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered, as_text


class Review(StrEnum):
    """When students see their answers with the key and the feedback."""

    AFTER_CLOSING = "after_closing"  # for everyone, extensions included
    AT_ONCE = "at_once"
    NEVER = "never"


class Quiz(SQLModel, table=True):
    __tablename__ = "quiz_quiz"

    id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    minutes: int | None = None
    shuffle_questions: bool = True
    shuffle_options: bool = True
    review: Review = Field(default=Review.AFTER_CLOSING, sa_type=as_text(Review))
    instructions: str = ""
    on_paper: bool = False  # its attempts came from a table, and nobody can start one


class Item(Numbered, table=True):
    """One fixed question, or without one a draw of `count` from `category`."""

    __tablename__ = "quiz_item"

    quiz_id: int = Field(foreign_key="quiz_quiz.id", index=True, ondelete="CASCADE")
    position: int
    question_id: int | None = Field(
        default=None, foreign_key="quiz_question.id", index=True, ondelete="CASCADE"
    )
    category: str = ""
    count: int = 1
    weight: float = 1  # of each question


class Dropped(SQLModel, table=True):
    """A question that counts for nobody in this quiz, and is dealt no more."""

    __tablename__ = "quiz_dropped"

    quiz_id: int = Field(foreign_key="quiz_quiz.id", primary_key=True, ondelete="CASCADE")
    question_id: int = Field(foreign_key="quiz_question.id", primary_key=True, ondelete="CASCADE")


class ExtraTime(SQLModel, table=True):
    __tablename__ = "quiz_extra_time"

    assignment_id: int = Field(foreign_key="quiz_quiz.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", primary_key=True, ondelete="CASCADE")
    minutes: int
