"""What the made-up class was set and when, in days from today."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from sqlmodel import Session

from esop import problems
from esop.course.assignments import issue
from esop.course.database import Database
from esop.course.demo.cast import Cast
from esop.course.gradebook.checkpoints import save_checkpoint
from esop.course.gradebook.scales import TWO_TO_FIVE, set_scale
from esop.course.issuing.dealing import deal_variants
from esop.course.problems import store_problem
from esop.course.tables import Assignment, Course, Extension, PoolEntry
from esop.passport import Passport, read_passport

START, END = -49, 35
DEADLINES = {  # in the order of issue
    "sum": 30,  # nobody has sent it: it is left for the visitor
    "stopwatch": -39,
    "triangle": -32,
    "pyramid": -25,
    "secret-note": -18,
    "measurements": -4,
    "coins": 5,
    "scoreboard": 12,
    "gift-card": 12,
    "maze": 26,
    "study-plan": 33,
}
DAYS_OPEN = 14
POOL, SECOND_VARIANT, REVISED = "measurements", "word-count", "triangle"
CHECKPOINTS = {"Week 2": -36, "Week 3": -29, "Week 4": -22, "Week 5": -15, "Week 7": -1}
CHECKPOINTS |= {"Week 9": 13, "End of term": END}


def evening(now: datetime, days: int) -> datetime:
    return now.replace(hour=20, minute=0, second=0, microsecond=0) + timedelta(days=days)


def starter(code: str) -> Passport:
    return read_passport(Path(problems.__file__).with_name(code))


def read_passports() -> dict[str, Passport]:
    """As they were first issued: the teacher overlooked the triangles that are flat."""
    passports = {code: starter(code) for code in problems.COURSE}
    tests = passports[REVISED].tests
    sides = [list(map(int, test.input.split())) for test in tests]
    kept = (test for test, each in zip(tests, sides, strict=True) if 2 * max(each) != sum(each))
    return passports | {REVISED: replace(passports[REVISED], tests=tuple(kept))}


def add_assignments(
    session: Session, cast: Cast, passports: Mapping[str, Passport], now: datetime
) -> dict[str, int]:
    """Return their ids, by the code of the first problem of each."""
    start = evening(now, START)
    problem_ids = {
        code: store_problem(session, passport, start, cast.teacher).problem_id or 0
        for code, passport in passports.items()
    }
    ids = {}
    for code, days in DEADLINES.items():
        opens_at = evening(now, START if code == "sum" else max(START, days - DAYS_OPEN))
        ids[code] = issue(session, cast.course_id, problem_ids[code], opens_at, evening(now, days))
        if code != "sum":
            terms = {"grace_minutes": 15, "late_days": 3, "late_penalty": 10, "max_attempts": 10}
            session.get_one(Assignment, ids[code]).sqlmodel_update(terms)

    pool = session.get_one(Assignment, ids[POOL])
    pool.title, pool.follows_title = "Lab work, by variants", False
    session.add(PoolEntry(assignment_id=pool.id, problem_id=problem_ids[SECOND_VARIANT]))
    deal_variants(session, pool.id)
    ill, later = cast.students[8].person.id, evening(now, DEADLINES[POOL] + 2)
    session.add(Extension(assignment_id=pool.id, group_id=cast.groups[1], deadline=later))
    session.add(Extension(assignment_id=pool.id, account_id=ill, deadline=evening(now, 3)))
    return ids


def add_grading(db: Database, cast: Cast, now: datetime) -> None:
    set_scale(db, cast.course_id, cast.teacher, TWO_TO_FIVE)
    for title, days in CHECKPOINTS.items():
        save_checkpoint(db, cast.course_id, cast.teacher, title, evening(now, days).date())


def reopen(session: Session, course_id: int, now: datetime) -> None:
    """What was still to come at the first start is so again. The past stays as it was."""
    session.get_one(Course, course_id).archived = False
    for number, (code, days) in enumerate(DEADLINES.items(), start=1):
        assignment = session.get(Assignment, number)
        if assignment and assignment.deadline and days > 0:
            assignment.deadline = max(assignment.deadline, evening(now, days))
        if assignment and code == "sum":
            assignment.opens_at, assignment.max_attempts = min(assignment.opens_at, now), None
