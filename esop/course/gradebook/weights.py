"""How much each column weighs in a total."""

from collections.abc import Mapping
from decimal import Decimal

from sqlmodel import col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_in, place_to_change
from esop.course.database import Database
from esop.course.gradebook.book import Book, Layout
from esop.course.tables import Assignment, Role

MAX_WEIGHT = 100


def read_layout(db: Database, course_id: int, viewer: Person) -> Layout:
    """The columns with their weights, the checkpoints and the scale."""
    with db.reading() as session:
        return Book(session, place_in(session, course_id, viewer, Role.ASSISTANT)).layout


def checked_weight(weight: Decimal) -> float:
    if not 0 <= weight <= MAX_WEIGHT:
        raise InputError(Phrase("A weight must be from 0 to {most}.", {"most": MAX_WEIGHT}))
    return float(weight)


def set_weights(
    db: Database, course_id: int, viewer: Person, weights: Mapping[int, Decimal]
) -> None:
    """By assignment; the rest stay as they are. Work of weight 0 is left out of totals."""
    query = select(Assignment).filter_by(course_id=course_id).where(col(Assignment.id).in_(weights))
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        for assignment in session.exec(query):
            assignment.weight = checked_weight(weights[assignment.id])
