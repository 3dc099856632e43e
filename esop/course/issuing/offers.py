"""Problems as a teacher picks them for an assignment."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from esop.contracts import Phrase
from esop.course.accounts import Person
from esop.course.errors import NotFound
from esop.course.issuing.plans import BadTerm
from esop.course.problems import is_editable_by, newest_version
from esop.course.tables import PassportVersion, PoolEntry, Problem

MOST_PROBLEMS = 100  # issued at once, or in one pool


@dataclass(frozen=True)
class Offer:
    id: int  # of the problem
    code: str
    title: str
    points: float


def offers_to(session: Session, viewer: Person) -> list[Offer]:
    """All that the viewer may issue."""
    return _offers(session, is_editable_by(viewer))


def pool_of(session: Session, assignment_id: int) -> list[Offer]:
    entries = select(PoolEntry.problem_id).filter_by(assignment_id=assignment_id)
    return _offers(session, col(Problem.id).in_(entries))


def pick_offers(session: Session, viewer: Person, problem_ids: Collection[int]) -> list[Offer]:
    """Raise `NotFound` if one of them is not the viewer's to issue."""
    if not 0 < len(problem_ids) <= MOST_PROBLEMS:
        limit = {"limit": MOST_PROBLEMS}
        raise BadTerm("problems", Phrase("Choose from 1 to {limit} problems.", limit))
    picked = [offer for offer in offers_to(session, viewer) if offer.id in problem_ids]
    if len(picked) < len(set(problem_ids)):
        raise NotFound
    return picked


def _offers(session: Session, condition: ColumnElement[bool]) -> list[Offer]:
    query = (
        select(Problem.id, Problem.code, PassportVersion.title, PassportVersion.points)
        .join(PassportVersion, col(PassportVersion.id) == newest_version(Problem.id))
        .where(condition)
        .order_by(col(Problem.id))
    )
    return [Offer(*row) for row in session.exec(query)]
