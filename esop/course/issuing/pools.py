"""Changing the problems of an assignment, and who has which."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, func, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import Place, studies_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.issuing.dealing import deal_variants
from esop.course.issuing.offers import MOST_PROBLEMS, Offer, offers_to, pick_offers, pool_of
from esop.course.issuing.planning import assignment_for, assignment_to_change
from esop.course.tables import (
    Assignment,
    Extension,
    Membership,
    PassportVersion,
    PoolEntry,
    Role,
    Submission,
    Variant,
)


@dataclass(frozen=True)
class Pool:
    id: int  # of the assignment
    course: Place
    title: str
    problems: list[Offer]
    holders: dict[int, int]  # how many students have each problem, if there are several
    others: list[Offer]  # those that could be added


def read_pool(db: Database, assignment_id: int, viewer: Person) -> Pool:
    with db.reading() as session:
        assignment, course = assignment_for(session, assignment_id, viewer, Role.TEACHER)
        holders = (
            select(Variant.problem_id, func.count())
            .join(Membership, col(Membership.account_id) == Variant.account_id)
            .where(Variant.assignment_id == assignment_id, studies_in(course.id))
            .group_by(col(Variant.problem_id))
        )
        pool = _pool(session, assignment_id)
        others = [offer for offer in offers_to(session, viewer) if offer not in pool]
        counts = dict(session.exec(holders).all())
        return Pool(assignment_id, course, assignment.title, pool, counts, others)


def add_to_pool(
    db: Database, assignment_id: int, viewer: Person, problem_id: int, now: datetime
) -> None:
    """Until the assignment opens, all variants are dealt anew. After that everyone keeps theirs."""
    with db.writing() as session:
        assignment = assignment_to_change(session, assignment_id, viewer)
        pool = [offer.id for offer in _pool(session, assignment_id)]
        pick_offers(session, viewer, [problem_id])
        if problem_id in pool:
            return
        if len(pool) >= MOST_PROBLEMS:
            limit = {"limit": MOST_PROBLEMS}
            raise InputError(Phrase("An assignment may have {limit} variants at most.", limit))
        if not _may_have_been_seen(session, assignment, now):
            session.exec(delete(Variant).where(col(Variant.assignment_id) == assignment_id))
        elif len(pool) == 1:
            members = select(Membership.account_id).filter_by(course_id=assignment.course_id)
            for account_id in session.exec(members.filter_by(role=Role.STUDENT)).all():
                session.add(
                    Variant(assignment_id=assignment_id, account_id=account_id, problem_id=pool[0])
                )
        assignment.follows_title = False
        session.add(PoolEntry(assignment_id=assignment_id, problem_id=problem_id))
        deal_variants(session, assignment_id)


def remove_from_pool(db: Database, assignment_id: int, viewer: Person, problem_id: int) -> None:
    """Those who had the problem are dealt another."""
    with db.writing() as session:
        assignment = assignment_to_change(session, assignment_id, viewer)
        kept = [offer for offer in _pool(session, assignment_id) if offer.id != problem_id]
        if not kept:
            raise InputError(Phrase("This is the assignment's only problem. Add another first."))
        if problem_id in _attempted(session, assignment):
            raise InputError(Phrase("Students have submitted to this problem, so it must stay."))
        void = delete(Variant).where(col(Variant.assignment_id) == assignment_id)
        session.exec(void.filter_by(problem_id=problem_id) if len(kept) > 1 else void)
        session.exec(
            delete(PoolEntry).filter_by(assignment_id=assignment_id, problem_id=problem_id)
        )
        deal_variants(session, assignment_id)


def choose_own_variant(
    db: Database, assignment_id: int, viewer: Person, problem_id: int | None
) -> None:
    """Staff may read and try any variant. None is the first."""
    with db.writing() as session:
        assignment_to_change(session, assignment_id, viewer, Role.ASSISTANT)
        problem_id = problem_id or _pool(session, assignment_id)[0].id
        put_variant(session, assignment_id, viewer.id, problem_id)


def put_variant(session: Session, assignment_id: int, account_id: int, problem_id: int) -> None:
    pool = [offer.id for offer in _pool(session, assignment_id)]
    if problem_id not in pool:
        raise NotFound
    if len(pool) > 1:
        session.merge(
            Variant(assignment_id=assignment_id, account_id=account_id, problem_id=problem_id)
        )


def _pool(session: Session, assignment_id: int) -> list[Offer]:
    if pool := pool_of(session, assignment_id):
        return pool
    raise NotFound  # a plugin owns the assignment


def _may_have_been_seen(session: Session, assignment: Assignment, now: datetime) -> bool:
    early = select(Extension.id).where(
        Extension.assignment_id == assignment.id, col(Extension.opens_at) <= now
    )
    return bool(
        assignment.opens_at <= now or session.exec(early).first() or _attempted(session, assignment)
    )


def _attempted(session: Session, assignment: Assignment) -> set[int | None]:
    """The problems that students, also those who have left, have submitted to."""
    query = (
        select(PassportVersion.problem_id)
        .join(Submission, col(Submission.version_id) == PassportVersion.id)
        .join(Membership, col(Membership.account_id) == Submission.account_id)
        .where(Submission.assignment_id == assignment.id)
        .where(Membership.course_id == assignment.course_id, Membership.role == Role.STUDENT)
    )
    return set(session.exec(query.distinct()))
