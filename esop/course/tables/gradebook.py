"""How a course turns points into totals and grades."""

from datetime import date

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field, SQLModel, col

from esop.course.tables.base import Numbered
from esop.course.tables.results import Result


class ScaleStep(SQLModel, table=True):
    """One grade of a course's scale. A course that has none shows percents alone."""

    __tablename__ = "scale_step"

    course_id: int = Field(foreign_key="course.id", primary_key=True, ondelete="CASCADE")
    permille: int = Field(primary_key=True)  # the least that earns it, in tenths of a percent
    grade: str


class Checkpoint(Numbered, table=True):
    """The assignments that fall due after the checkpoint before it, up to its own last day."""

    __table_args__ = (UniqueConstraint("course_id", "last_day"),)

    course_id: int = Field(foreign_key="course.id", ondelete="CASCADE")
    title: str
    last_day: date  # in the course's time zone


# Holds all that the grid reads, a student's cells side by side. In the table they lie far apart.
Index(
    "ix_result_grid",
    *(col(Result.account_id), col(Result.assignment_id)),
    *(col(Result.score), col(Result.mark), col(Result.waiting), col(Result.late)),
)
