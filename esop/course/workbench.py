"""All that the page of an assignment shows."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from esop.course.accounts import Person
from esop.course.assignments import Issued, find_assignment
from esop.course.blobs import load_blob
from esop.course.database import Database
from esop.course.drafts import Code, load_draft
from esop.course.errors import NotFound
from esop.course.problems import Task, load_task
from esop.course.reports import Summary, summaries
from esop.course.tables import Submission

ATTEMPTS_SHOWN = 100


@dataclass(frozen=True)
class Workbench:
    assignment: Issued
    task: Task
    code: Code
    attempts: list[Summary]  # the viewer's own, newest first


def open_workbench(
    db: Database, assignment_id: int, viewer: Person, now: datetime, start_from: int | None = None
) -> Workbench:
    """The code is the viewer's draft, or that of their submission `start_from`."""
    with db.reading() as session:
        assignment = find_assignment(session, assignment_id, viewer, now)
        if start_from is None:
            code = load_draft(session, assignment_id, viewer)
        else:
            earlier = session.get(Submission, start_from)
            if earlier is None or earlier.account_id != viewer.id:
                raise NotFound
            code = Code(load_blob(session, earlier.source_digest).decode(), earlier.language)
        attempts = summaries(
            session,
            col(Submission.assignment_id) == assignment_id,
            col(Submission.account_id) == viewer.id,
            limit=ATTEMPTS_SHOWN,
        )
        return Workbench(assignment, load_task(session, assignment.version_id), code, attempts)
