"""Applying, cancelling and undoing a rejudge. Asking for the same thing twice does it once."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import bindparam, update
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_to_change
from esop.course.database import Database
from esop.course.rejudging.moves import work_out_swaps
from esop.course.rejudging.outdated import is_overtaken
from esop.course.rejudging.progress import can_undo, find_rejudge, progress_of
from esop.course.results import Cause, Change, refresh_results
from esop.course.tables import Submission, Trial
from esop.course.tables.rejudges import Alternative, Rejudge, Stage

OVERTAKEN = Phrase("The passport has changed again since this rejudge began. Start it anew.")
_NOT_LATEST = Phrase("A later rejudge of this assignment has been applied. Undo that one first.")
_DECIDED = Phrase("Someone has already decided otherwise about this rejudge.")
_UNFINISHED = Phrase("Some submissions are still being judged. Apply the rejudge when it is done.")
_SWAPPED = ("version_id", "verdict", "score", "judgement", "passes", "kept_share")


def apply_rejudge(
    db: Database, rejudge_id: int, teacher: Person, now: datetime, *, never_lower: bool = False
) -> None:
    """With `never_lower`, each submission goes on earning at least the share that it does now."""
    with db.writing() as session:
        rejudge = _to_move(session, rejudge_id, teacher, Stage.OPEN, Stage.APPLIED)
        if rejudge is None:
            return
        if is_overtaken(session, rejudge_id):
            raise InputError(OVERTAKEN)
        if progress_of(session, rejudge).waiting:
            raise InputError(_UNFINISHED)
        swaps = work_out_swaps(session, rejudge)
        kept_shares: dict[int, float] = {}
        spared: set[int] = set()
        for swap in swaps.values() if never_lower else ():
            floor = swap.never_lower()
            kept_shares |= floor.kept_shares
            spared |= floor.spared
        ours = delete(Alternative).where(col(Alternative.rejudge_id) == rejudge_id)
        session.exec(ours.where(col(Alternative.submission_id).in_(spared)))
        _swap(session, rejudge, kept_shares, swaps, Change(teacher.id, now, Cause.REJUDGE))
        rejudge.stage, rejudge.never_lower = Stage.APPLIED, never_lower


def cancel_rejudge(db: Database, rejudge_id: int, teacher: Person) -> None:
    with db.writing() as session:
        if rejudge := _to_move(session, rejudge_id, teacher, Stage.OPEN, Stage.CANCELLED):
            close(session, rejudge, Stage.CANCELLED)


def undo_rejudge(db: Database, rejudge_id: int, teacher: Person, now: datetime) -> None:
    """Give its submissions their earlier judgements back. Those sent since are left alone."""
    with db.writing() as session:
        if rejudge := _to_move(session, rejudge_id, teacher, Stage.APPLIED, Stage.UNDONE):
            if not can_undo(session, rejudge):
                raise InputError(_NOT_LATEST)
            change = Change(teacher.id, now, Cause.REJUDGE)
            _swap(session, rejudge, {}, work_out_swaps(session, rejudge), change)
            close(session, rejudge, Stage.UNDONE)


def close(session: Session, rejudge: Rejudge, stage: Stage) -> None:
    """The trials' jobs go with them, so a worker that is running one writes nothing."""
    rejudge.stage = stage
    session.exec(delete(Alternative).where(col(Alternative.rejudge_id) == rejudge.id))
    session.exec(delete(Trial).where(col(Trial.rejudge_id) == rejudge.id))


def _to_move(
    session: Session, rejudge_id: int, teacher: Person, start: Stage, end: Stage
) -> Rejudge | None:
    """None if it is there already."""
    rejudge = find_rejudge(session, rejudge_id, teacher, place_to_change)[0]
    if rejudge.stage not in (start, end):
        raise InputError(_DECIDED)
    return rejudge if rejudge.stage is start else None


def _swap(
    session: Session,
    rejudge: Rejudge,
    kept_shares: Mapping[int, float],
    account_ids: Collection[int],
    change: Change,
) -> None:
    sides = (Submission, Alternative)
    query = (
        select_columns(*(getattr(side, name) for side in sides for name in ("id", *_SWAPPED)))
        .join_from(Alternative, Submission)
        .where(col(Alternative.rejudge_id) == rejudge.id, col(Alternative.verdict).is_not(None))
    )
    rows: tuple[list[dict[str, object]], ...] = ([], [])
    for submission_id, *values in session.execute(query):
        in_force, (alternative_id, *other) = values[: len(_SWAPPED)], values[len(_SWAPPED) :]
        rows[0].append(dict(zip(_SWAPPED, other, strict=True), row=submission_id))
        rows[1].append(dict(zip(_SWAPPED, in_force, strict=True), row=alternative_id))
        if submission_id in kept_shares:
            rows[0][-1]["kept_share"] = kept_shares[submission_id]
    for side, values in zip(sides, rows, strict=True):
        if values:
            statement = update(side).filter_by(id=bindparam("row"))
            session.connection().execute(statement, values)
    refresh_results(session, rejudge.assignment_id, list(account_ids), change)
