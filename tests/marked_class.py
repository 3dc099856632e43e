"""Made-up programs with made-up verdicts, for the marks plugin. No judge runs."""

from datetime import timedelta

from classroom import NOON
from sqlmodel import delete, select

from esop.contracts import Verdict
from esop.course.results import refresh_results
from esop.course.review.marks import Marking, give_mark
from esop.course.tables import Assignment, Job, Result, Role, Status, Submission
from esop.plugins.marks.report import load_report
from esop.plugins.marks.tables import Suggestion

LATER = NOON + timedelta(hours=1)


def program(branches=1, comments=0):
    lines = ["first, second = map(int, input().split())", "total = first + second"]
    for step in range(branches):
        lines += [f"if first == {-step - 1}:", f"    total = second - {step + 1}"]
    notes = ["Print the sum of two numbers", "Both come on one line", "Negative ones are special"]
    return (
        "".join(f"# {note}\n" for note in notes[:comments]) + "\n".join(lines) + "\nprint(total)\n"
    )


def give_verdict(room, submission_id, score, verdict=None):
    with room.db.writing() as session:
        row = session.get_one(Submission, submission_id)
        row.verdict = verdict or (Verdict.AC if score == 100 else Verdict.WA)
        row.status, row.score = Status.DONE, score
        session.exec(delete(Job).filter_by(submission_id=submission_id))
        refresh_results(session, row.assignment_id, [row.account_id])


def hand_in(room, author, text=None, score=100, now=NOON, assignment=None):
    submission_id = room.submit(text or program(), author, assignment, now)
    give_verdict(room, submission_id, score)
    return submission_id


def add_students(room, count):
    return [room.add_person(f"s{n:02}", room.course, Role.STUDENT) for n in range(count)]


def mark(room, student, points, by=None, reason="Read it", now=LATER):
    typed = None if points is None else str(points)
    give_mark(room.db, room.sum, student.id, by or room.tom, Marking(typed, reason), now)


def change_terms(room, **terms):
    with room.db.writing() as session:
        session.get_one(Assignment, room.sum).sqlmodel_update(terms)
        refresh_results(session, room.sum)


def suggestion_for(room, student):
    with room.db.reading() as session:
        return session.exec(select(Suggestion).filter_by(account_id=student.id)).first()


def mark_of(room, student):
    with room.db.reading() as session:
        return session.get_one(Result, (room.sum, student.id)).mark


def report_of(room):
    with room.db.reading() as session:
        return load_report(session, room.course)
