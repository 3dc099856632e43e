"""Finding a rejudge, and how far it has got."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmodel import Session, col, func, select

from esop.course.accounts import Person
from esop.course.courses import Place, place_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.tables import Assignment, Job, Role
from esop.course.tables.rejudges import Alternative, Rejudge, Stage


@dataclass(frozen=True)
class Progress:
    total: int  # submissions
    waiting: int


def find_rejudge(
    session: Session,
    rejudge_id: int,
    teacher: Person,
    admit: Callable[[Session, int, Person, Role], Place] = place_in,
) -> tuple[Rejudge, Assignment, Place]:
    query = select(Rejudge, Assignment).join(Assignment).where(Rejudge.id == rejudge_id)
    found = session.exec(query if admit is place_in else query.with_for_update()).first()
    if found is None:
        raise NotFound
    rejudge, assignment = found
    return rejudge, assignment, admit(session, assignment.course_id, teacher, Role.TEACHER)


def progress_of(session: Session, rejudge: Rejudge) -> Progress:
    """A submission that is still in the live queue waits too: its verdict is yet to be written."""
    queued = select(Job.submission_id).where(col(Job.submission_id).is_not(None))
    unfinished = col(Alternative.trial_id).is_not(None) | col(Alternative.submission_id).in_(queued)
    query = select(func.count()).where(Alternative.rejudge_id == rejudge.id, unfinished)
    waiting = session.exec(query).one() if rejudge.stage is Stage.OPEN else 0
    return Progress(rejudge.submissions, waiting)


def watch_rejudge(db: Database, rejudge_id: int, teacher: Person) -> Progress:
    with db.reading() as session:
        return progress_of(session, find_rejudge(session, rejudge_id, teacher)[0])


def can_undo(session: Session, rejudge: Rejudge) -> bool:
    """An assignment's rejudges are undone from the latest back."""
    applied = (Rejudge.assignment_id == rejudge.assignment_id, Rejudge.stage == Stage.APPLIED)
    return session.exec(select(func.max(Rejudge.id)).where(*applied)).one() == rejudge.id
