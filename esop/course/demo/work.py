"""The made-up students' attempts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from sqlmodel import Session, col, insert, select

from esop.contracts import Verdict
from esop.course.blobs import store_blobs
from esop.course.demo.cast import Cast, Student
from esop.course.demo.programs import Program
from esop.course.demo.syllabus import DEADLINES, START
from esop.course.judgements import columns_of
from esop.course.results import refresh_results
from esop.course.tables import Assignment, Extension, PassportVersion, Status, Submission, Variant
from esop.course.terms import terms_for


@dataclass(frozen=True)
class Attempt:
    assignment_id: int
    student: Student
    program: Program
    received_at: datetime
    deadline: datetime


def add_work(
    session: Session,
    cast: Cast,
    assignments: Mapping[str, int],
    programs: Sequence[Program],
    now: datetime,
    random: Random,
) -> dict[int, Attempt]:
    """Return the attempts by their submissions' ids, oldest first."""
    attempts = [
        attempt
        for code, assignment_id in assignments.items()
        for attempt in _class_attempts(session, cast, code, assignment_id, programs, random)
        if attempt.received_at < now
    ]
    attempts.sort(key=lambda attempt: attempt.received_at)
    versions = dict(session.exec(select(PassportVersion.code, PassportVersion.id)).all())
    digests = store_blobs(session, [each.program.source.text.encode() for each in attempts])
    rows = [
        {
            "assignment_id": attempt.assignment_id,
            "account_id": attempt.student.person.id,
            "version_id": versions[attempt.program.problem],
            "received_at": attempt.received_at,
            "deadline": attempt.deadline,
            "file_name": attempt.program.source.name,
            "language": attempt.program.source.language,
            "source_digest": digest,
            "status": Status.DONE,
            **columns_of(attempt.program.judgement),
        }
        for attempt, digest in zip(attempts, digests, strict=True)
    ]
    session.connection().execute(insert(Submission), rows)
    for assignment_id in sorted({attempt.assignment_id for attempt in attempts}):
        refresh_results(session, assignment_id)
    ids = session.exec(select(Submission.id).order_by(col(Submission.id)))
    return dict(zip(ids, attempts, strict=True))


def _class_attempts(
    session: Session,
    cast: Cast,
    code: str,
    assignment_id: int,
    programs: Sequence[Program],
    random: Random,
) -> Iterator[Attempt]:
    assignment = session.get_one(Assignment, assignment_id)
    extensions = session.exec(select(Extension).filter_by(assignment_id=assignment_id)).all()
    dealt = select(Variant.account_id, PassportVersion.code).filter_by(assignment_id=assignment_id)
    of_problem = col(PassportVersion.problem_id) == Variant.problem_id
    variants = dict(session.exec(dealt.join(PassportVersion, of_problem)).all())
    for student in cast.students:
        problem = variants.get(student.person.id, code)
        deadline = terms_for(assignment, extensions, student.person.id, student.group_id).deadline
        theirs = [each for each in programs if each.problem == problem]
        if not (theirs and deadline):
            continue
        form = student.habit.form(1 - min(0, DEADLINES[code]) / START)
        # The strong begin early. Some of the rest begin after the deadline.
        moment = deadline - timedelta(days=max(-1.5, random.gauss(7 * form - 2.5, 2)))
        for program in _tries(theirs, form, random):
            moment += timedelta(minutes=random.uniform(4, 150))
            yield Attempt(assignment_id, student, program, moment, deadline)


def _tries(programs: Sequence[Program], form: float, random: Random) -> list[Program]:
    """A few failures, the worst first, and then perhaps a success in the student's own style."""
    if random.random() > 0.15 + 1.5 * form:
        return []
    right = [each for each in programs if each.judgement.verdict is Verdict.AC]
    wrong = [each for each in programs if each not in right]
    solves = bool(right) and random.random() < form
    count = max(int(not solves), round(random.gauss(3 - 2.5 * form, 0.8)))
    tries = random.sample(wrong, min(count, len(wrong)))
    tries.sort(key=lambda each: each.judgement.score or 0)
    liking = [1 / (0.3 + abs(each.style - form)) for each in right]
    return tries + random.choices(right, liking) if solves else tries
