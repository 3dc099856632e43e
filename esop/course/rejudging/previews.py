"""What a rejudge would do to the class's points; or, once applied, what undoing it would."""

from collections import Counter
from dataclasses import dataclass

from sqlmodel import Session, col, func, select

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
    never_lower: float | None  # what `after` is with that choice, while it is still to be made
    mark: float | None  # a teacher's own, which stands whatever the score

    @property
    def gain(self) -> float:
        return _gain(self.before, self.after)

    @property
    def kind(self) -> str:
        return _kind(self.gain, self.mark)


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
        undoable = can_undo(session, rejudge)
        ready = undoable or (rejudge.stage is Stage.OPEN and not (progress.waiting or overtaken))
        counts, moves = _moves(session, rejudge, course.id, page) if ready else (Counter(), [])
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
            can_undo=undoable,
            counts=counts,
            moves=moves,
            last_page=page * PAGE_SIZE >= counts.total(),
            failed=session.exec(select(func.count()).where(*failed)).one(),
            failures=[Failure(n, name, fault or "") for n, name, fault in session.exec(failures)],
        )


def _moves(
    session: Session, rejudge: Rejudge, course_id: int, page: int
) -> tuple[Counter[str], list[Move]]:
    """Only the scores are worked out for the whole class, and the rest for one page."""
    swaps = work_out_swaps(session, rejudge)
    students = (
        select(Result.account_id, Result.score, Result.mark)
        .join(Membership, col(Membership.account_id) == Result.account_id)
        .where(Result.assignment_id == rejudge.assignment_id)
        .where(Membership.course_id == course_id, Membership.role == Role.STUDENT)
    )
    moved = []
    for account_id, score, mark in session.connection().execute(students).all():
        swap = swaps.get(account_id)
        if swap and (other := swap.score(swap.other)) != score:
            before, after = (other, score) if rejudge.stage is Stage.APPLIED else (score, other)
            moved.append((_gain(before, after), account_id, before, after, mark))
    shown = sorted(moved)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    query = (
        select(Account.id, Account.name, Group.name)
        .join_from(Membership, Account)
        .outerjoin(Group, col(Group.id) == Membership.group_id)
        .where(Membership.course_id == course_id, col(Account.id).in_([row[1] for row in shown]))
    )
    names = {account_id: (name, group) for account_id, name, group in session.exec(query)}
    return Counter(_kind(gain, mark) for gain, *_, mark in moved), [
        Move(student, *names[student], before, after, swaps[student].never_lower().score, mark)
        for _, student, before, after, mark in shown
    ]


def _gain(before: float | None, after: float | None) -> float:
    return round((after or 0) - (before or 0), 9)


def _kind(gain: float, mark: float | None) -> str:
    if mark is not None:
        return "marked"
    return "down" if gain < 0 else "up" if gain > 0 else "level"
