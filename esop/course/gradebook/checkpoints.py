"""Checkpoints: the parts of a term, each with a total and a grade of its own."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_to_change
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.gradebook.typed import read_title
from esop.course.tables import Role
from esop.course.tables.gradebook import Checkpoint

MAX_CHECKPOINTS = 20
TITLE_CHARACTERS = 100

_PERIODS = (
    select(Checkpoint.id, Checkpoint.title, col(Checkpoint.last_day))
    .where(col(Checkpoint.course_id) == bindparam("course"))
    .order_by(col(Checkpoint.last_day))
)


@dataclass(frozen=True)
class Period:
    """A checkpoint."""

    id: int
    title: str
    last_day: date


def load_checkpoints(session: Session, course_id: int) -> tuple[Period, ...]:
    """The earliest first."""
    rows = session.connection().execute(_PERIODS, {"course": course_id})
    return tuple(Period(*row) for row in rows)


def save_checkpoint(
    db: Database,
    course_id: int,
    viewer: Person,
    title: str,
    last_day: date,
    checkpoint_id: int | None = None,
) -> int:
    """Add a checkpoint, or change the one given. Adding the same one twice adds it once."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        title = read_title(title, TITLE_CHARACTERS)
        others = [each for each in load_checkpoints(session, course_id) if each.id != checkpoint_id]
        if twin := next((each for each in others if each.last_day == last_day), None):
            if twin.title == title and checkpoint_id is None:
                return twin.id
            taken = {"title": twin.title}
            raise InputError(Phrase("“{title}” ends on that day. Choose another.", taken))
        if len(others) >= MAX_CHECKPOINTS:
            limit = {"limit": MAX_CHECKPOINTS}
            raise InputError(Phrase("A course may have {limit} checkpoints at most.", limit))
        row = Checkpoint(course_id=course_id, title=title, last_day=last_day)
        if checkpoint_id is not None:
            row = _find(session, course_id, checkpoint_id)
        row.title, row.last_day = title, last_day
        session.add(row)
        session.flush()
        return row.id


def delete_checkpoint(db: Database, course_id: int, viewer: Person, checkpoint_id: int) -> None:
    """Its assignments pass to the next checkpoint, and no mark changes."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        session.delete(_find(session, course_id, checkpoint_id))


def _find(session: Session, course_id: int, checkpoint_id: int) -> Checkpoint:
    row = session.get(Checkpoint, checkpoint_id)
    if row is None or row.course_id != course_id:
        raise NotFound
    return row
