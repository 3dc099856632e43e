"""A student's run on the samples or on their own input. It is no attempt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlmodel import col, delete

from esop.contracts import InputError, Note, Phrase, Verdict
from esop.course.accounts import Person
from esop.course.allowances import RateLimit
from esop.course.assignments import find_assignment, take_assignment
from esop.course.blobs import store_blob
from esop.course.courses import ARCHIVED
from esop.course.database import Database
from esop.course.errors import Closed, NotFound
from esop.course.problems import load_task
from esop.course.programs import Program, accept_program, check_allowed
from esop.course.tables import Status, Trial
from esop.course.trials import judgement_of, queue_trial
from esop.judge import TestResult

RUNS = RateLimit("run", burst=15, refill=timedelta(seconds=10))
INPUT_BYTES = 64 * 1024
KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Run:
    """All of it is the student's to see."""

    status: Status
    on_own_input: bool
    verdict: Verdict | None = None  # on own input, AC says only that the program ended well
    tests: tuple[TestResult, ...] = ()
    notes: tuple[Note, ...] = ()
    compiler_output: str = ""


def start_run(
    db: Database,
    assignment_id: int,
    author: Person,
    program: Program,
    now: datetime,
    *,
    wake: Callable[[], None],
    own_input: str | None = None,
) -> int:
    """Without `own_input` it runs the samples. Neither a deadline nor a cap on attempts bars it."""
    with db.reading() as session:
        find_assignment(session, assignment_id, author, now)
    source = accept_program(program)
    own_input = None if own_input is None else _as_test_input(own_input)
    with db.writing() as session:
        assignment = take_assignment(session, assignment_id, author, now)
        if assignment.course.archived:
            raise Closed(ARCHIVED)
        check_allowed(source, assignment.languages)
        if own_input is None and not load_task(session, assignment.version_id).samples:
            raise InputError(Phrase("This problem has no samples. Run it on your own input."))
        RUNS.spend(session, str(author.id), now)
        old = col(Trial.assignment_id).is_not(None), col(Trial.asked_at) < now - KEPT_FOR
        session.exec(delete(Trial).where(*old))
        trial = Trial(
            account_id=author.id,
            assignment_id=assignment_id,
            version_id=assignment.version_id,
            asked_at=now,
            file_name=source.name,
            language=source.language,
            source_digest=store_blob(session, source.text.encode()),
            samples_only=True,
            own_input=own_input,
        )
        run_id = queue_trial(session, trial, now)
    wake()
    return run_id


def read_run(db: Database, run_id: int, viewer: Person, now: datetime) -> Run:
    """Raise `NotFound` for another's, and for any other kind of trial: that has hidden tests."""
    with db.reading() as session:
        trial = session.get(Trial, run_id)
        if trial is None or trial.assignment_id is None or trial.account_id != viewer.id:
            raise NotFound
        find_assignment(session, trial.assignment_id, viewer, now)
    run, judged = Run(trial.status, trial.own_input is not None), judgement_of(trial)
    if judged is None:
        return run
    run = replace(run, tests=judged.tests, compiler_output=judged.compiler_output)
    if run.on_own_input and judged.verdict is Verdict.WA:  # there was no answer to match
        notes = tuple(note for note in judged.notes if note.phrase != judged.tests[0].reason)
        return replace(run, verdict=Verdict.AC, notes=notes)
    return replace(run, verdict=judged.verdict, notes=judged.notes)


def _as_test_input(typed: str) -> str:
    """As in a passport's test, each line ends in `\\n`."""
    text = typed.replace("\r\n", "\n").replace("\0", "")
    if len(text.encode()) > INPUT_BYTES:
        limit = {"limit": INPUT_BYTES // 1024}
        raise InputError(Phrase("Your input is too large: the limit is {limit} KiB.", limit))
    return text if not text or text.endswith("\n") else text + "\n"
