"""Made-up classes: each student has an ability, and each checkpoint a hardness."""

from datetime import timedelta

import numpy as np
from classroom import NOON
from sqlmodel import select

from esop.course.tables import Account, Assignment, AssignmentKind, Result
from esop.plugins.risk.cohorts import Cohort, Past, Scale

WEEK = timedelta(weeks=1)


def made_up(seed, hardness=(0, 0, 0, 25, 0), students=200, name=""):
    random = np.random.default_rng(seed)
    ability = random.normal(65, 15, (students, 1))
    marks = ability - hardness + random.normal(0, 8, (students, len(hardness)))
    cohort = Cohort(
        "Programming",
        name,
        Scale(0, 40, 100),
        tuple(f"Test {number + 1}" for number in range(len(hardness))),
        tuple(f"s{number}" for number in range(students)),
        tuple("AB"[number % 2] for number in range(students)),
        marks.clip(0, 100).round(),
        np.zeros(marks.shape, bool),
    )
    return Past(cohort, (ability[:, 0] + random.normal(0, 8, students) < 55).astype(float))


def as_csv(*pasts, count=None):
    lines = [["cohort,student,group,outcome,left_after", *pasts[0].cohort.checkpoints[:count]]]
    for past in pasts:
        cohort = past.cohort
        for row, marks in enumerate(cohort.marks[:, :count]):
            outcome = "fail" if past.failed[row] else "pass"
            who = [cohort.name, cohort.students[row], cohort.groups[row], outcome, ""]
            lines.append(who + [f"{mark:g}" for mark in marks])
    return "\n".join(map(",".join, lines))


def hold_tests(room, course, **marks):
    """Weekly tests out of 100 from NOON on, with these marks by login, and one test to come."""
    with room.db.writing() as session:
        ids = dict(session.exec(select(Account.login, Account.id)).all())
        for week in range(len(next(iter(marks.values()))) + 1):
            test = Assignment(
                course_id=course,
                kind=AssignmentKind.OUTSIDE,
                title=f"Test {week + 1}",
                points=100,
                opens_at=NOON,
                deadline=NOON + week * WEEK,
            )
            session.add(test)
            session.flush()
            for login, theirs in marks.items():
                for mark in theirs[week : week + 1]:
                    session.add(Result(assignment_id=test.id, account_id=ids[login], mark=mark))
        session.get_one(Assignment, room.sum).opens_at = NOON + 9000 * WEEK  # out of the way
