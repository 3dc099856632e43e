"""Whose points would move if a rejudge's judgements were swapped with those in force."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_

from esop.contracts import Verdict
from esop.course.results import Attempt, load_attempts, standing_of
from esop.course.tables import Assignment, PassportVersion, Submission
from esop.course.tables.rejudges import Alternative, Rejudge
from esop.course.terms import Terms


@dataclass(frozen=True)
class Floor:
    """What "never lower" makes of one student's swap."""

    score: float | None
    kept_shares: dict[int, float]  # by submission, for those that would earn less
    spared: set[int]  # the submissions that must stay as they are


@dataclass(frozen=True)
class Swap:
    """One student's attempts as they are, and the same attempts with their other judgements."""

    assignment: Assignment
    terms: Terms
    in_force: Sequence[Attempt]
    other: Sequence[Attempt]

    def score(self, attempts: Sequence[Attempt]) -> float | None:
        return standing_of(self.assignment, self.terms, attempts).score

    def never_lower(self) -> Floor:
        pairs = zip(self.in_force, self.other, strict=True)
        kept = {old.id: old.share for old, new in pairs if new.share < old.share}
        raised = [replace(a, kept_share=kept[a.id]) if a.id in kept else a for a in self.other]
        # A judge error was no attempt. With a verdict it may become the last one, and a worse one.
        errors = {old.id for old in self.in_force if old.verdict is Verdict.JE}
        if errors and (self.score(raised) or 0) < (self.score(self.in_force) or 0):
            return Floor(self.score([a for a in raised if a.id not in errors]), kept, errors)
        return Floor(self.score(raised), kept, set())


def work_out_swaps(session: Session, rejudge: Rejudge) -> dict[int, Swap]:
    """By account, for those of whom some submission would get another verdict or score."""
    in_force = select_columns(col(PassportVersion.points)).where(
        col(PassportVersion.id) == Submission.version_id
    )
    theirs = (Alternative.verdict, Alternative.score, Alternative.kept_share)
    ours = (Submission.verdict, Submission.score, Submission.kept_share)
    query = (
        select_columns(col(Submission.account_id), col(Submission.id), col(Alternative.verdict))
        .add_columns(col(Alternative.score), col(PassportVersion.points))
        .add_columns(col(Alternative.kept_share))
        .select_from(Alternative)
        .join(Submission, col(Submission.id) == Alternative.submission_id)
        .join(PassportVersion, col(PassportVersion.id) == Alternative.version_id)
        .where(col(Alternative.rejudge_id) == rejudge.id, col(Alternative.verdict).is_not(None))
        .where(
            or_(
                col(PassportVersion.points) != in_force.correlate(Submission).scalar_subquery(),
                *(col(a).is_distinct_from(b) for a, b in zip(theirs, ours, strict=True)),
            )
        )
    )
    rows = session.connection().execute(query).all()
    outcomes = {row[1]: row[2:] for row in rows}
    assignment = session.get_one(Assignment, rejudge.assignment_id)
    students = load_attempts(session, assignment, {row[0] for row in rows})

    def other(attempt: Attempt) -> Attempt:
        outcome = outcomes.get(attempt.id)
        sent = (attempt.id, attempt.received_at, attempt.deadline)
        return Attempt(*sent, *outcome) if outcome else attempt

    return {
        account_id: Swap(assignment, terms, attempts, list(map(other, attempts)))
        for account_id, (terms, attempts) in students.items()
    }
