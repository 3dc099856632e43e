"""A saved problem as its editors see it."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from esop.course.accounts import Person
from esop.course.bank.access import find_version
from esop.course.bank.checks import Check, checks_of
from esop.course.bank.drafts import Unsaved, list_unsaved
from esop.course.bank.manuscripts import Manuscript, manuscript_of
from esop.course.bank.pictures import unseen_pictures
from esop.course.bank.versions import is_used
from esop.course.courses import Place, places_of
from esop.course.database import Database
from esop.course.problems import Task, load_task
from esop.course.tables import Assignment, PoolEntry


@dataclass(frozen=True)
class Overview:
    id: int
    number: int
    saved_at: datetime
    manuscript: Manuscript
    task: Task
    unseen_pictures: list[str]
    checks: list[Check]
    courses: list[tuple[Place, bool]]  # the viewer's open ones, and whether each issues it
    used: bool
    unsaved: list[Unsaved]


def read_problem(db: Database, problem_id: int, viewer: Person) -> Overview:
    issuers = select(Assignment.course_id).join(PoolEntry)
    with db.reading() as session:
        version, number = find_version(session, problem_id, viewer)
        task = load_task(session, version.id)
        issuing = set(session.exec(issuers.where(col(PoolEntry.problem_id) == problem_id)))
        places = [p for p in places_of(session, viewer) if p.teaches and not p.archived]
        return Overview(
            *(problem_id, number, version.saved_at, manuscript_of(session, version), task),
            unseen_pictures(session, task.statement, version.files),
            checks_of(session, version),
            [(place, place.id in issuing) for place in places],
            is_used(session, problem_id),
            list_unsaved(session, viewer, problem_id),
        )
