"""Whose points would move if a rejudge's judgements were swapped with those in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_

from esop.contracts import Verdict
from esop.course.results import Attempt, Standing, load_attempts, standing_of
from esop.course.tables import Assignment, PassportVersion, Submission
from esop.course.tables.rejudges import Alternative, Rejudge
from esop.course.terms import Terms

_Outcome = tuple[Verdict, float | None, float, float | None]  # the last four fields of an `Attempt`


@dataclass(frozen=True)
class Swap:
    """One student's standing now and after the swap, and what "never lower" makes of that."""

    now: Standing
    swapped: Standing
    never_lower: Standing
    kept_shares: dict[int, float]  # by submission, for those that would earn less
    spared: set[int]  # the submissions that must stay as they are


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
    rows = session.execute(query).all()
    outcomes = {row[1]: tuple(row[2:]) for row in rows}
    assignment = session.get_one(Assignment, rejudge.assignment_id)
    students = load_attempts(session, assignment, {row[0] for row in rows})
    return {
        account_id: _swap(assignment, terms, attempts, outcomes)
        for account_id, (terms, attempts) in students.items()
    }


def _swap(
    assignment: Assignment,
    terms: Terms,
    attempts: Sequence[Attempt],
    outcomes: Mapping[int, _Outcome],
) -> Swap:
    pairs = [
        (old, Attempt(old.id, old.received_at, old.deadline, *outcomes[old.id]))
        if old.id in outcomes
        else (old, old)
        for old in attempts
    ]
    now = standing_of(assignment, terms, attempts)
    swapped = standing_of(assignment, terms, [new for _, new in pairs])
    kept = {old.id: old.share for old, new in pairs if new.share < old.share}
    raised = [replace(new, kept_share=kept[new.id]) if new.id in kept else new for _, new in pairs]
    never_lower = standing_of(assignment, terms, raised) if kept else swapped
    spared = set()
    if (never_lower.score or 0) < (now.score or 0):
        # A judge error was no attempt. With a verdict it would be the last one, and a worse one.
        spared = {old.id for old in attempts if old.verdict is Verdict.JE}
        never_lower = standing_of(assignment, terms, [a for a in raised if a.id not in spared])
    return Swap(now, swapped, never_lower, kept, spared)
