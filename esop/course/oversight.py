"""What staff see of a course: everyone's submissions, and the judge's own failures."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from esop.contracts import Verdict
from esop.course.accounts import Person
from esop.course.courses import Place, place_in, place_to_change
from esop.course.database import Database
from esop.course.reports import Summary, summaries
from esop.course.results import refresh_results
from esop.course.tables import Assignment, Fault, Job, Role, Status, Submission

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page:
    course: Place
    submissions: list[Summary]
    older: int | None  # the `before` of the next page, if there is one
    faults: dict[int, str]  # the latest of each submission that had any


def list_submissions(
    db: Database,
    course_id: int,
    viewer: Person,
    before: int | None = None,
    *,
    faulty_only: bool = False,
) -> Page:
    """A page of the course's submissions, newest first."""
    conditions = [col(Assignment.course_id) == course_id]
    if before is not None:
        conditions.append(col(Submission.id) < before)
    if faulty_only:
        conditions.append(col(Submission.id).in_(select(Fault.submission_id)))
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        found = summaries(session, *conditions, limit=PAGE_SIZE + 1)
        shown = found[:PAGE_SIZE]
        faults = (
            select(Fault.submission_id, Fault.text)
            .where(col(Fault.submission_id).in_([summary.id for summary in shown]))
            .order_by(col(Fault.id))
        )
        older = shown[-1].id if len(found) > PAGE_SIZE else None
        return Page(course, shown, older, dict(session.exec(faults).all()))


def retry_judge_errors(
    db: Database, course_id: int, viewer: Person, now: datetime, *, wake: Callable[[], None]
) -> int:
    """Queue again all that the judge gave up on, and return how many that is."""
    query = (
        select(Submission)
        .join(Assignment)
        .where(Assignment.course_id == course_id, Submission.verdict == Verdict.JE)
        .order_by(col(Submission.id))
        .with_for_update(of=Submission)
    )
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.ASSISTANT)
        submissions = session.exec(query).all()
        for submission in submissions:
            submission.status, submission.verdict = Status.QUEUED, None
            session.add(Job(submission_id=submission.id, due_at=now))
            refresh_results(session, submission.assignment_id, [submission.account_id])
    wake()
    return len(submissions)
