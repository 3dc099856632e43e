"""The background work: measuring leads to suggesting and training, and training to suggesting."""

from collections.abc import Callable
from importlib import import_module

from sqlmodel import Session, select

from esop.kit.course import Assignment, Chore, Errand
from esop.kit.marking import AssignmentKind


def _run_of(module: str) -> Callable[[Errand], None]:
    """Imported when it runs, so that the server and the worker load no numpy."""
    return lambda errand: import_module(f"{__package__}.{module}").run(errand)


MEASURE = Chore("marks.measure", _run_of("measuring"), after_results=True)  # of an assignment
SUGGEST = Chore("marks.suggest", _run_of("suggesting"), slow=True)  # of an assignment
TRAIN = Chore("marks.train", _run_of("training"), slow=True)  # of a course


def ask_for_each_assignment(chore: Chore, session: Session, course_id: int) -> None:
    query = select(Assignment.id).filter_by(course_id=course_id, kind=AssignmentKind.PROGRAM)
    for assignment_id in session.exec(query).all():
        chore.ask(session, course_id, assignment_id)


def is_pending(chore: Chore, session: Session, subject: int) -> bool:
    state = chore.state(session, subject)
    return state.running or state.due_at is not None
