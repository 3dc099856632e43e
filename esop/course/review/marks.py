"""The teacher's own mark, which outranks the judge's score."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.database import Database
from esop.course.gradebook.totals import rounded
from esop.course.gradebook.typed import read_number
from esop.course.results import Cause, Change, set_mark
from esop.course.review.cells import Cell, Member, cell_to_change
from esop.course.review.texts import accept_text
from esop.course.tables import Account, MarkChange, Role


@dataclass(frozen=True)
class Marking:
    mark: str | None  # as typed; None takes the mark back
    reason: str = ""
    revision: int | None = None  # the cell's, as its giver saw it; None overwrites any


def give_mark(
    db: Database, assignment_id: int, account_id: int, viewer: Person, new: Marking, now: datetime
) -> Member:
    """Return whose mark it is."""
    with db.writing() as session:
        cell = cell_to_change(session, assignment_id, account_id, viewer, now, Role.ASSISTANT)
        apply_marking(session, cell, viewer, new, now)
        return cell.member


def apply_marking(
    session: Session, cell: Cell, viewer: Person, new: Marking, now: datetime
) -> None:
    """The caller got the cell from `cell_to_change`, in this transaction."""
    mark = None if new.mark is None else float(read_number(new.mark, rounded(cell.max_points)))
    needed = Phrase("This mark takes the place of the judge's score, so give a reason for it.")
    reason = accept_text(new.reason, needed if cell.judged and mark is not None else None)
    if mark == cell.mark and (mark is None or reason == cell.reason):
        return
    if new.revision not in (None, cell.revision):
        raise InputError(_overtaken(session, cell))
    change = Change(viewer.id, now, Cause.MARK, reason)
    set_mark(session, cell.assignment_id, cell.member.id, mark, change)


def _overtaken(session: Session, cell: Cell) -> Phrase:
    query = (
        select(Account.name)
        .join(MarkChange, col(MarkChange.changed_by) == Account.id)
        .where(MarkChange.id == cell.revision)
    )
    return Phrase(
        "{name} changed this mark after you opened the page, so nothing was saved. "
        "Look at the mark as it is now; to replace it, send yours again.",
        {"name": session.exec(query).first() or "—"},
    )
