"""Which rows are one student's in one course, by the convention that `Feature` states.

The database itself is asked for its tables, so those of an absent plugin are found too.
"""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, MetaData, Table, and_, or_, select, tuple_
from sqlmodel import Session, SQLModel, col

from esop.course import tables
from esop.course.tables.base import Numbered

Holding = dict[Table, ColumnElement[bool]]


def rows_of_student(session: Session, course_id: int, account_id: int) -> Holding:
    """The condition that picks them in each table that may hold any, parents first."""
    schema = MetaData()
    schema.reflect(session.connection())
    found: Holding = {}
    for table in schema.sorted_tables:
        ways = [*_by_name(table, course_id, account_id)] or [*_by_parent(table, found)]
        if ways:
            found[table] = or_(*ways)
    return found


def is_of_a_plugin(table: Table) -> bool:
    models = (*SQLModel.__subclasses__(), *Numbered.__subclasses__())
    ours = (model for model in models if model.__module__.startswith(tables.__name__))
    return all(model.__tablename__ != table.name for model in ours)


def _by_name(table: Table, course_id: int, account_id: int) -> Iterator[ColumnElement[bool]]:
    if "account_id" not in table.c:
        return
    theirs = table.c.account_id == account_id
    if "course_id" in table.c:
        yield and_(theirs, table.c.course_id == course_id)
    if "assignment_id" in table.c:
        assignments = select(col(tables.Assignment.id)).filter_by(course_id=course_id)
        yield and_(theirs, table.c.assignment_id.in_(assignments))


def _by_parent(table: Table, found: Holding) -> Iterator[ColumnElement[bool]]:
    for key in table.foreign_key_constraints:
        if key.ondelete == "CASCADE" and key.referred_table in found:
            parents = select(*(each.column for each in key.elements))
            yield tuple_(*key.columns).in_(parents.where(found[key.referred_table]))
