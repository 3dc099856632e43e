"""All that the page of a cell shows, and all that the page of a submission adds to its report."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from esop.course.accounts import Person
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.reports import Report
from esop.course.review.appeals import Case, cases_in, note_answers_read
from esop.course.review.cells import Cell, Earning, earnings_in, find_cell
from esop.course.review.comments import count_comments
from esop.course.review.log import Entry, page_of_entries
from esop.course.review.neighbours import Neighbours, neighbours_of
from esop.course.tables import MarkChange

NEWEST_ATTEMPTS = 100


@dataclass(frozen=True)
class CellSheet:
    cell: Cell
    attempts: list[Earning]  # the newest first, then any older that counts or has comments
    left_out: int  # of the attempts
    comments: Mapping[int, int]  # how many, by submission
    new_comments: Mapping[int, int]
    appeals: list[Case]
    history: list[Entry]
    older: int | None  # where the history goes on in the log
    neighbours: Neighbours


@dataclass(frozen=True)
class SubmissionSheet:
    cell: Cell
    earning: Earning
    earlier: int | None  # the author's submissions before and after this one
    later: int | None
    appealed: bool  # an appeal is open
    neighbours: Neighbours


def open_cell(
    db: Database, assignment_id: int, account_id: int, viewer: Person, now: datetime
) -> CellSheet:
    """For staff, and for that student, who has then read the answers to their appeals."""
    with db.reading() as session:
        cell = find_cell(session, assignment_id, account_id, viewer, now)
        comments, new = count_comments(session, assignment_id, account_id, viewer)
        earnings = earnings_in(session, cell)
        shown = [
            each
            for place, each in enumerate(reversed(earnings))
            if place < NEWEST_ATTEMPTS
            or each.submission_id == cell.submission_id
            or each.submission_id in comments
        ]
        history, older = page_of_entries(
            session,
            cell.course.id,
            col(MarkChange.assignment_id) == assignment_id,
            col(MarkChange.account_id) == account_id,
        )
        sheet = CellSheet(
            *(cell, shown, len(earnings) - len(shown), comments, new, cases_in(session, cell)),
            *(history, older, neighbours_of(session, cell, submitted_only=False)),
        )
    note_answers_read(db, sheet.appeals, viewer)
    return sheet


def sheet_for(
    db: Database, report: Report, viewer: Person, now: datetime
) -> SubmissionSheet | None:
    """None if the assignment has been hidden from the student since they submitted."""
    summary = report.summary
    with db.reading() as session:
        try:
            cell = find_cell(session, summary.assignment_id, summary.author_id, viewer, now)
        except NotFound:
            return None
        earnings = {each.submission_id: each for each in earnings_in(session, cell)}
        return SubmissionSheet(
            cell,
            earnings[summary.id],
            earlier=max((each for each in earnings if each < summary.id), default=None),
            later=min((each for each in earnings if each > summary.id), default=None),
            appealed=any(case.answered_at is None for case in cases_in(session, cell)),
            neighbours=neighbours_of(session, cell, submitted_only=True),
        )
