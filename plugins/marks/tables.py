"""What the plugin stores. A column named `…_json` holds the dataclass that its comment names."""

from datetime import datetime

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from esop.kit.course import Numbered


class Stretch(Numbered, table=True):
    """A student's signs of activity on an assignment, with no long gap between them."""

    __tablename__ = "marks_stretch"
    __table_args__ = (Index(None, "assignment_id", "account_id"),)

    assignment_id: int = Field(foreign_key="assignment.id", ondelete="CASCADE")
    account_id: int = Field(foreign_key="account.id", index=True, ondelete="CASCADE")
    began_at: datetime
    ended_at: datetime


class Measure(SQLModel, table=True):
    __tablename__ = "marks_measure"

    submission_id: int = Field(foreign_key="submission.id", primary_key=True, ondelete="CASCADE")
    metrics: str  # the names of those installed; with others, it is measured again
    minutes: float | None  # the solve time
    measurement_json: str  # a `Measurement`


class Norm(SQLModel, table=True):
    __tablename__ = "marks_norm"

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    problem_id: int = Field(primary_key=True)
    norms_json: str  # `Norms`


class Setup(SQLModel, table=True):
    __tablename__ = "marks_setup"

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    weights: dict[str, float] = Field(sa_type=JSON)  # of the rubric, and of parts of figures
    allowed_error: float  # percent of an assignment's points
    timed: bool


class Untimed(SQLModel, table=True):
    """An assignment whose solve time is left out."""

    __tablename__ = "marks_untimed"

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")


class Training(SQLModel, table=True):
    __tablename__ = "marks_training"

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    basis: str  # a digest of the marks and settings that it came from
    trained_at: datetime
    given: int  # the marks that it could learn from
    learnt: bool  # a model has taken over from the rubric
    report_json: str  # a `Report`
    model: bytes | None  # a `MarkModel`, if one has taken over


class Suggestion(SQLModel, table=True):
    """For the attempt that counts. Marks are in the assignment's points, after any penalty."""

    __tablename__ = "marks_suggestion"

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(
        foreign_key="account.id", primary_key=True, index=True, ondelete="CASCADE"
    )
    # It holds only while the gradebook's cell and the assignment still have these three.
    submission_id: int = Field(foreign_key="submission.id", index=True, ondelete="CASCADE")
    score: float
    points: float
    mark: float
    low: float
    high: float
    parts: dict[str, float] = Field(sa_type=JSON)  # by criterion; they add up to the mark
    penalty: float  # percent
    learnt: bool
    doubt: str  # a `Doubt`, or nothing
    open_until: datetime | None  # while the student can still pass more tests
    pick: int | None  # its place among those worth marking by hand
    resent: bool  # it came after a teacher's own mark


class Acceptance(SQLModel, table=True):
    """A suggestion that became a mark. The cell holds it while its mark and reason are these."""

    __tablename__ = "marks_acceptance"

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    account_id: int = Field(
        foreign_key="account.id", primary_key=True, index=True, ondelete="CASCADE"
    )
    mark: float
    reason: str
    submission_id: int  # these two tell when the work has changed since
    score: float


class Tally(SQLModel, table=True):
    """An assignment's counts, so that the list of assignments reads no student's row."""

    __tablename__ = "marks_tally"

    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True, ondelete="CASCADE")
    counts: dict[str, int] = Field(sa_type=JSON)  # by `Shelf`
