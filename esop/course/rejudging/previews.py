"""What a rejudge would do to the class's points; or, once applied, what undoing it would."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select as select_columns
from sqlmodel import Session, and_, col, func, select

from esop.course.accounts import Person
from esop.course.courses import Place
from esop.course.database import Database
from esop.course.rejudging.listing import Entry, entries
from esop.course.rejudging.moves import work_out_swaps
from esop.course.rejudging.outdated import is_overtaken
from esop.course.rejudging.progress import Progress, can_undo, find_rejudge, progress_of
from esop.course.tables import Account, Group, Membership, Result, Role, Submission
from esop.course.tables.rejudges import Alternative, Rejudge, Stage

PAGE_SIZE = 100
FAILURES_SHOWN = 20


@dataclass(frozen=True)
class Move:
    """One student's score, after any penalty and by the attempt that counts."""

    account_id: int
    name: str
    group: str | None
    before: float | None
    after: float | None
    never_lower: float | None  # what `after` is with that choice
    mark: float | None  # a teacher's own, which stands whatever the score

    @property
    def gain(self) -> float:
        return round((self.after or 0) - (self.before or 0), 9)

    @property
    def kind(self) -> str:
        if self.mark is not None:
            return "marked"
        return "down" if self.gain < 0 else "up" if self.gain > 0 else "level"


@dataclass(frozen=True)
class Failure:
    submission_id: int
    author: str
    fault: str  # it may quote a hidden test


@dataclass(frozen=True)
class Preview:
    course: Place
    entry: Entry
    points: float  # the assignment's
    progress: Progress
    overtaken: bool
    can_undo: bool
    counts: Counter[str]  # of all the moves, by their kind
    moves: list[Move]  # one page of them, the greatest loss first
    last_page: bool
    failed: int  # submissions on which the judge gave up; they keep their verdicts
    failures: list[Failure]  # the first few


def preview_rejudge(db: Database, rejudge_id: int, teacher: Person, page: int = 1) -> Preview:
    """It is worked out at each call, so it takes in later submissions, marks and terms."""
    with db.reading() as session:
        rejudge, assignment, course = find_rejudge(session, rejudge_id, teacher)
        progress = progress_of(session, rejudge)
        overtaken = rejudge.stage is Stage.OPEN and is_overtaken(session, rejudge_id)
        moves = [] if progress.waiting or overtaken else _moves(session, rejudge, course.id)
        failed = (
            col(Alternative.rejudge_id) == rejudge_id,
            col(Alternative.verdict).is_(None),
            col(Alternative.trial_id).is_(None),
        )
        failures = (
            select(Submission.id, Account.name, Alternative.fault)
            .join_from(Alternative, Submission)
            .join(Account)
            .where(*failed)
            .order_by(col(Submission.id))
            .limit(FAILURES_SHOWN)
        )
        return Preview(
            course=course,
            entry=entries(session, col(Rejudge.id) == rejudge_id)[0],
            points=assignment.points,
            progress=progress,
            overtaken=overtaken,
            can_undo=can_undo(session, rejudge),
            counts=Counter(move.kind for move in moves),
            moves=moves[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
            last_page=page * PAGE_SIZE >= len(moves),
            failed=session.exec(select(func.count()).where(*failed)).one(),
            failures=[Failure(n, name, fault or "") for n, name, fault in session.exec(failures)],
        )


def _moves(session: Session, rejudge: Rejudge, course_id: int) -> list[Move]:
    swaps = work_out_swaps(session, rejudge)
    moved = [account for account, swap in swaps.items() if swap.now.score != swap.swapped.score]
    cell = and_(Result.assignment_id == rejudge.assignment_id, Result.account_id == Account.id)
    query = (
        select_columns(col(Account.id), col(Account.name), col(Group.name), col(Result.mark))
        .join_from(Membership, Account)
        .outerjoin(Group, col(Group.id) == Membership.group_id)
        .outerjoin(Result, cell)
        .where(col(Membership.course_id) == course_id, col(Membership.role) == Role.STUDENT)
        .where(col(Membership.account_id).in_(moved))
    )
    moves = []
    for account_id, name, group, mark in session.execute(query):
        swap = swaps[account_id]
        scores = (swap.now.score, swap.swapped.score, swap.never_lower.score)
        if rejudge.stage is Stage.APPLIED:
            scores = (swap.swapped.score, swap.now.score, swap.now.score)
        moves.append(Move(account_id, name, group, *scores, mark))
    return sorted(moves, key=lambda move: (move.gain, move.name, move.account_id))
