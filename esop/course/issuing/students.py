"""Each student's own terms and variant in one assignment."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlalchemy import select as select_columns
from sqlmodel import Session, and_, col, or_, select

from esop.contracts import Phrase
from esop.course.accounts import Person
from esop.course.courses import Place, group_names, studies_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.issuing.extensions import own_terms_of, put_extension
from esop.course.issuing.offers import Offer, pool_of
from esop.course.issuing.planning import assignment_for, assignment_to_change
from esop.course.issuing.plans import BadTerm, OwnTerms, check_order, check_ranges
from esop.course.issuing.pools import put_variant
from esop.course.results import Cause, Change, refresh_results
from esop.course.tables import Account, Assignment, Extension, Membership, Result, Role, Variant
from esop.course.terms import Terms, is_later, terms_for

PAGE_SIZE = 50
_NO_EXTENSION = Phrase(
    "This gives no more time than usual. For an earlier sitting, give an opening time too."
)


@dataclass(frozen=True)
class Taker:
    """A student, as they stand in an assignment."""

    id: int
    name: str
    login: str
    group_id: int | None
    problem_id: int | None  # none without variants, and until a latecomer is dealt one
    attempts: int
    terms: Terms
    usual: Terms  # what the terms would be without `own`
    own: OwnTerms | None


@dataclass(frozen=True)
class Search:
    text: str = ""  # a part of a name or a login
    group_id: int | None = None
    problem_id: int | None = None
    extended: bool = False  # only those with terms of their own
    page: int = 1


@dataclass(frozen=True)
class Takers:
    id: int  # of the assignment
    course: Place
    title: str
    groups: Mapping[int, str]
    pool: list[Offer]
    students: list[Taker]
    more: bool
    plugin: str  # the one that owns the assignment, if any


def list_takers(db: Database, assignment_id: int, viewer: Person, search: Search) -> Takers:
    """A page of the course's students, by name."""
    conditions: list[ColumnElement[bool]] = []
    for word in search.text.replace("\0", "").split()[:5]:
        # SQLite ignores the case of Latin letters only.
        spellings = {word, word.lower(), word.title(), word.upper()}
        named = (col(Account.name).contains(each, autoescape=True) for each in spellings)
        conditions.append(or_(col(Account.login).contains(word.lower(), autoescape=True), *named))
    if search.group_id:
        conditions.append(col(Membership.group_id) == search.group_id)
    if search.problem_id:
        conditions.append(col(Variant.problem_id) == search.problem_id)
    if search.extended:
        extended = select(Extension.account_id).filter_by(assignment_id=assignment_id)
        conditions.append(col(Account.id).in_(extended))
    return _read(db, assignment_id, viewer, Role.ASSISTANT, conditions, search.page)


def read_taker(db: Database, assignment_id: int, account_id: int, viewer: Person) -> Takers:
    """For a teacher: as `list_takers`, with just this student."""
    found = _read(db, assignment_id, viewer, Role.TEACHER, [col(Account.id) == account_id])
    if not found.students:
        raise NotFound
    return found


def set_student_terms(
    db: Database,
    assignment_id: int,
    account_id: int,
    viewer: Person,
    own: OwnTerms,
    now: datetime,
    problem_id: int | None = None,
) -> None:
    """Empty terms take an extension back. With `problem_id`, that becomes their variant."""
    check_ranges(own)
    stored = select(Extension).filter_by(assignment_id=assignment_id, account_id=account_id)
    with db.writing() as session:
        assignment = assignment_to_change(session, assignment_id, viewer)
        found = _takers(session, assignment, [col(Account.id) == account_id])
        if not found:
            raise NotFound
        usual = found[0].usual
        check_order(own.opens_at or usual.opens_at, own.deadline or usual.deadline)
        moved = own.deadline not in (None, found[0].own and found[0].own.deadline)
        if moved and not (own.opens_at or is_later(own.deadline, usual.deadline)):
            raise BadTerm("deadline", _NO_EXTENSION)
        new = Extension(assignment_id=assignment_id, account_id=account_id)
        put_extension(session, session.exec(stored).first() or new, own)
        if problem_id is not None:
            put_variant(session, assignment_id, account_id, problem_id)
        refresh_results(session, assignment_id, [account_id], Change(viewer.id, now, Cause.TERMS))


def _read(
    db: Database,
    assignment_id: int,
    viewer: Person,
    role: Role,
    conditions: list[ColumnElement[bool]],
    page: int = 1,
) -> Takers:
    with db.reading() as session:
        assignment, course = assignment_for(session, assignment_id, viewer, role)
        found = _takers(session, assignment, conditions, page)
        return Takers(
            *(assignment_id, course, assignment.title, group_names(session, course.id)),
            *(pool_of(session, assignment_id), found[:PAGE_SIZE], len(found) > PAGE_SIZE),
            assignment.plugin,
        )


def _takers(
    session: Session, assignment: Assignment, conditions: list[ColumnElement[bool]], page: int = 1
) -> list[Taker]:
    """A page, and one more if there is another."""
    query = (
        select_columns(col(Account.id), col(Account.name), col(Account.login))
        .add_columns(col(Membership.group_id), col(Variant.problem_id))
        .join(Membership, col(Membership.account_id) == Account.id)
        .outerjoin(
            Variant, and_(Variant.assignment_id == assignment.id, Variant.account_id == Account.id)
        )
        .where(studies_in(assignment.course_id), *conditions)
        .order_by(col(Account.name), col(Account.id))
        .offset((page - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    )
    rows = session.execute(query).all()
    ids = [row.id for row in rows]
    used = select(Result.account_id, Result.attempts).filter_by(assignment_id=assignment.id)
    attempts = dict(session.exec(used.where(col(Result.account_id).in_(ids))).all())
    theirs = or_(col(Extension.account_id).in_(ids), col(Extension.account_id).is_(None))
    of_assignment = select(Extension).filter_by(assignment_id=assignment.id)
    extensions = session.exec(of_assignment.where(theirs)).all()
    by_group = {each.group_id: [each] for each in extensions if each.group_id}
    by_account = {each.account_id: [each] for each in extensions if each.account_id}

    takers = []
    for account_id, name, login, group_id, problem_id in rows:
        shared, own = by_group.get(group_id, []), by_account.get(account_id, [])
        takers.append(
            Taker(
                *(account_id, name, login, group_id, problem_id, attempts.get(account_id, 0)),
                terms=terms_for(assignment, shared + own, account_id, group_id),
                usual=terms_for(assignment, shared, account_id, group_id),
                own=own_terms_of(own[0]) if own else None,
            )
        )
    return takers
