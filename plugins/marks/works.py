"""Attempts with their figures, and the marks that teachers gave by their own judgement."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select as select_columns
from sqlmodel import Session, and_, col, func, select

from esop.kit.course import Assignment, Membership, Result, Role, Submission
from esop.kit.marking import Attempt, Cause, MarkChange, Terms, load_attempts, standing_of
from esop.kit.sources import PassportVersion
from esop.plugins.marks.criteria import MEASUREMENT, TESTS, Figures, figures_of
from esop.plugins.marks.settings import Settings
from esop.plugins.marks.tables import Acceptance, Measure

_BATCH = 500


@dataclass(frozen=True)
class Work:
    """One student's attempt that counts."""

    account_id: int
    attempt: Attempt
    attempts: list[Attempt]  # all of theirs
    terms: Terms
    score: float  # the judge's, after any penalty
    problem_id: int
    language: str
    figures: Figures
    measured: bool  # by every metric

    @property
    def share_kept(self) -> float:
        days = self.terms.days_late(self.attempt.received_at, self.attempt.deadline)
        return self.terms.share_kept(days)


@dataclass(frozen=True)
class OwnMark:
    mark: float
    marker_id: int | None
    given_at: datetime


def load_works(
    session: Session,
    assignment: Assignment,
    settings: Settings,
    as_of: Mapping[int, datetime] | None = None,
) -> list[Work]:
    """The students' measured ones. With `as_of`, those accounts' only, as things stood then."""
    enrolled = select(Membership.account_id).filter_by(course_id=assignment.course_id)
    students = set(session.exec(enrolled.filter_by(role=Role.STUDENT)))
    counted = {}
    for account_id, (terms, attempts) in load_attempts(session, assignment, as_of).items():
        if as_of:
            attempts = [each for each in attempts if each.received_at <= as_of[account_id]]
        standing = standing_of(assignment, terms, attempts)
        for attempt in attempts:
            if attempt.id == standing.submission_id and account_id in students:
                counted[attempt.id] = (account_id, attempt, attempts, terms, standing.score or 0.0)

    query = (
        select_columns(col(Submission.id), col(PassportVersion.problem_id))
        .add_columns(col(Submission.language), col(Measure.minutes), col(Measure.measurement_json))
        .join(PassportVersion)
        .join(Measure)
    )
    works, ids, timed = [], sorted(counted), settings.times(assignment.id)
    for start in range(0, len(ids), _BATCH):
        batch = query.where(col(Submission.id).in_(ids[start : start + _BATCH]))
        for submission_id, problem_id, language, minutes, text in session.execute(batch):
            measurement, whose = MEASUREMENT.validate_json(text), counted[submission_id]
            figures = figures_of(measurement, minutes if timed else None, settings.parts)
            figures[TESTS] = whose[1].share
            measured = not (measurement.unmeasured or measurement.faults)
            works.append(Work(*whose, problem_id, language, figures, measured))
    return works


def load_own_marks(session: Session, assignment_id: int) -> dict[int, OwnMark]:
    """By account. A suggestion that was accepted is not one, even with its reason rewritten."""
    newest = select(func.max(MarkChange.id)).filter_by(
        assignment_id=assignment_id, cause=Cause.MARK
    )
    accepted = select(Acceptance).where(
        Acceptance.assignment_id == assignment_id,
        Acceptance.account_id == Result.account_id,
        Acceptance.mark == Result.mark,
    )
    query = (
        select(Result.account_id, Result.mark, MarkChange.changed_by, MarkChange.changed_at)
        .select_from(MarkChange)
        .join(
            Result,
            and_(Result.assignment_id == assignment_id, Result.account_id == MarkChange.account_id),
        )
        .where(col(MarkChange.id).in_(newest.group_by(col(MarkChange.account_id)).correlate(None)))
        .where(~accepted.exists())
    )
    return {
        account_id: OwnMark(mark, marker_id, given_at)
        for account_id, mark, marker_id, given_at in session.exec(query)
        if mark is not None
    }
