"""A problem's versions: adding, listing and restoring them, and deleting them all."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import exists
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, or_, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.bank.access import count_versions, find_version
from esop.course.bank.checks import start_checks
from esop.course.blobs import digest_of, drop_unused_blobs
from esop.course.database import Database
from esop.course.issuing.titles import follow_title
from esop.course.people.searching import PAGE_SIZE, Page, page_of
from esop.course.problems import load_passport, store_problem, store_version
from esop.course.tables import (
    Account,
    PassportVersion,
    PoolEntry,
    Problem,
    Submission,
    Trial,
    Variant,
)
from esop.passport import Passport
from esop.passport.writing import write_passport


@dataclass(frozen=True)
class Saved:
    problem_id: int
    number: int
    changed: bool  # otherwise no version was added


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    saved_at: datetime
    saved_by: str | None
    tests: int
    points: float


def holds(version: PassportVersion, passport: Passport) -> bool:
    return version.files == {path: digest_of(c) for path, c in write_passport(passport).items()}


def save_version(
    session: Session, problem_id: int | None, passport: Passport, by: Person, now: datetime
) -> Saved:
    """Without an id it makes a new problem. The caller wakes a worker for the known solutions."""
    if problem_id is None:
        version, newest = store_problem(session, passport, now, by), 0
    else:
        version, newest = find_version(session, problem_id, by)
        if holds(version, passport):
            return Saved(problem_id, newest, changed=False)
        version = store_version(session, problem_id, passport, now, by)
        follow_title(session, problem_id, passport.title)
    start_checks(session, version, by, now)
    return Saved(version.problem_id or 0, newest + 1, changed=True)


def restore_version(
    db: Database,
    problem_id: int,
    number: int,
    viewer: Person,
    now: datetime,
    *,
    wake: Callable[[], None],
) -> Saved:
    """It is saved again as the newest, so the history only grows."""
    with db.reading() as session:
        version_id = find_version(session, problem_id, viewer, number)[0].id
    passport = load_passport(db, version_id)
    with db.writing() as session:
        saved = save_version(session, problem_id, passport, viewer, now)
    wake()
    return saved


def list_versions(db: Database, problem_id: int, viewer: Person, page: int = 1) -> Page[Entry]:
    """Newest first."""
    version = PassportVersion
    query = (
        select_columns(col(version.title), col(version.saved_at), col(Account.name))
        .add_columns(col(version.test_count), col(version.points))
        .outerjoin(Account, col(Account.id) == version.saved_by)
        .where(col(version.problem_id) == problem_id)
        .order_by(col(version.id).desc())
    )
    with db.reading() as session:
        count_versions(session, problem_id, viewer)
        found = page_of(session, query, page)
    first = found.total - (found.number - 1) * PAGE_SIZE
    return replace(found, items=[Entry(first - at, *row) for at, row in enumerate(found.items)])


def is_used(session: Session, problem_id: int) -> bool:
    versions = select(PassportVersion.id).filter_by(problem_id=problem_id)
    uses = (
        exists().where(col(PoolEntry.problem_id) == problem_id),
        exists().where(col(Variant.problem_id) == problem_id),
        exists().where(col(Submission.version_id).in_(versions)),
    )
    return bool(session.exec(select(or_(*uses))).one())


def delete_problem(db: Database, problem_id: int, viewer: Person) -> None:
    with db.writing() as session:
        count_versions(session, problem_id, viewer)
        if is_used(session, problem_id):
            raise InputError(Phrase("This problem is issued or has submissions, so it stays."))
        versions = select(PassportVersion.id).filter_by(problem_id=problem_id)
        session.exec(delete(Trial).where(col(Trial.version_id).in_(versions)))
        session.exec(delete(PassportVersion).filter_by(problem_id=problem_id))
        session.exec(delete(Problem).filter_by(id=problem_id))
        drop_unused_blobs(session)
