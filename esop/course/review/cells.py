"""One cell of the gradebook: where one student stands in one column of either kind."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, or_, select

from esop.contracts import Verdict
from esop.course.accounts import Person
from esop.course.courses import Place, place_in, place_to_change
from esop.course.errors import NotFound
from esop.course.reports import role_needed
from esop.course.results import Cause, load_attempts, standing_of
from esop.course.tables import (
    Account,
    Assignment,
    AssignmentKind,
    Counting,
    Extension,
    Group,
    MarkChange,
    Membership,
    Result,
    Role,
)
from esop.course.terms import terms_for


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    group_id: int | None
    group: str | None
    studies: bool  # staff may try an assignment too, but they get no marks
    left: bool


@dataclass(frozen=True)
class Cell:
    course: Place
    assignment_id: int
    title: str
    judged: bool  # it has attempts; otherwise the work is marked elsewhere
    plugin: str  # the one that owns it, if any
    counting: Counting
    max_points: float
    member: Member
    deadline: datetime | None  # this member's own
    submission_id: int | None  # the attempt that counts
    score: float | None  # what it earns
    mark: float | None  # the teacher's own
    reason: str
    points: float | None  # what the gradebook holds
    revision: int  # changes with every mark that is given or taken back

    @property
    def may_mark(self) -> bool:
        return self.course.staff and self.member.studies and not self.course.archived

    @property
    def may_appeal(self) -> bool:
        return not self.course.staff and self.member.studies and not self.course.archived


@dataclass(frozen=True)
class Earning:
    """What one submission is worth in the gradebook."""

    submission_id: int
    received_at: datetime
    verdict: Verdict | None  # None while it waits
    points: float | None  # after the penalty
    days_late: int
    penalty: float  # percent


def find_cell(
    session: Session, assignment_id: int, account_id: int, viewer: Person, now: datetime
) -> Cell:
    """Raise `NotFound` unless the viewer is staff, or that student once the column is open."""
    assignment = session.get(Assignment, assignment_id)
    if assignment is None:
        raise NotFound
    course = place_in(session, assignment.course_id, viewer, role_needed(account_id, viewer))
    member = _member(session, course.id, account_id)
    theirs = or_(Extension.account_id == account_id, col(Extension.group_id).is_not(None))
    extensions = session.exec(
        select(Extension).filter_by(assignment_id=assignment_id).where(theirs)
    )
    terms = terms_for(assignment, extensions, account_id, member.group_id)
    if not course.staff and now < terms.opens_at:
        raise NotFound
    key = {"assignment_id": assignment_id, "account_id": account_id}
    result = session.get(Result, key) or Result(assignment_id=assignment_id, account_id=account_id)
    by_hand = col(MarkChange.cause).in_((Cause.MARK, Cause.TAKEN_BACK))
    latest = select(func.max(MarkChange.id)).filter_by(**key).where(by_hand)
    return Cell(
        course=course,
        assignment_id=assignment_id,
        title=assignment.title,
        judged=assignment.kind is not AssignmentKind.OUTSIDE,
        plugin=assignment.plugin,
        counting=assignment.counting,
        max_points=assignment.points,
        member=member,
        deadline=terms.deadline,
        submission_id=result.submission_id,
        score=result.score,
        mark=result.mark,
        reason=result.reason,
        points=result.points,
        revision=session.exec(latest).one() or 0,
    )


def cell_to_change(
    session: Session, assignment_id: int, account_id: int, viewer: Person, now: datetime, role: Role
) -> Cell:
    """As `find_cell`, for a student's cell in a course that is not archived."""
    cell = find_cell(session, assignment_id, account_id, viewer, now)
    place_to_change(session, cell.course.id, viewer, role)
    if not cell.member.studies:
        raise NotFound
    return cell


def earnings_in(session: Session, cell: Cell) -> list[Earning]:
    """Oldest first."""
    assignment = session.get_one(Assignment, cell.assignment_id)
    return [
        Earning(
            *(attempt.id, attempt.received_at, attempt.verdict),
            points=standing_of(assignment, terms, [attempt]).score,
            days_late=(days := terms.days_late(attempt.received_at, attempt.deadline)),
            penalty=100 * (1 - terms.share_kept(days)),
        )
        for terms, attempts in load_attempts(session, assignment, [cell.member.id]).values()
        for attempt in attempts
    ]


def _member(session: Session, course_id: int, account_id: int) -> Member:
    query = (
        select(Membership, Account.name, Group.name)
        .join(Account, col(Account.id) == Membership.account_id)
        .outerjoin(Group, col(Group.id) == Membership.group_id)
        .where(Membership.course_id == course_id, Membership.account_id == account_id)
    )
    for row, name, group in session.exec(query):
        studies = row.role is Role.STUDENT
        return Member(account_id, name, row.group_id, group, studies, row.left_at is not None)
    raise NotFound
