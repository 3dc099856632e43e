"""Saving a problem's passport again, and rejudging by it."""

from classroom import NOON
from sqlmodel import select

from esop.course.problems import add_problem
from esop.course.rejudging.starting import start_rejudge
from esop.course.tables import PassportVersion, PoolEntry

SAMPLE = ("1 2", "3", True)
MISTYPED = ("20 30", "60")
FIXED = ("20 30", "50")
SIXTY = "print(3 if input() == '1 2' else 60)\n"  # right only by the mistyped answer


def passport(*tests, settings=""):
    """Each test is an input, an answer and perhaps whether it is a sample."""
    return f'title = "Sum"\n{settings}\n' + "".join(
        f'[[tests]]\ninput = "{given}"\noutput = "{answer}"\nsample = {str(any(sample)).lower()}\n'
        for given, answer, *sample in tests
    )


def revise(room, assignment, text, files=None, variant=0):
    with room.db.writing() as session:
        pool = select(PoolEntry.problem_id).filter_by(assignment_id=assignment)
        problem = sorted(session.exec(pool))[variant]
        made = add_problem(session, {"passport.toml": text.encode(), **(files or {})}, "sum", NOON)
        session.exec(select(PassportVersion).filter_by(problem_id=made)).one().problem_id = problem


def start(room, assignment):
    return start_rejudge(room.db, assignment, room.tom, NOON, wake=lambda: None)
