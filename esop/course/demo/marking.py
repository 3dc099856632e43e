"""What the made-up staff did about the work: a rejudge, marks, comments, appeals and a defence."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from random import Random

from sqlmodel import col, select

from esop.course.bank.versions import save_version
from esop.course.blobs import load_blob
from esop.course.database import Database
from esop.course.demo.cast import Cast
from esop.course.demo.syllabus import DEADLINES, REVISED, START, evening, starter
from esop.course.demo.work import Attempt
from esop.course.gradebook.outside import OutsideWork, add_column
from esop.course.rejudging.deciding import apply_rejudge
from esop.course.rejudging.settling import settle
from esop.course.rejudging.starting import start_rejudge
from esop.course.results import Cause, Change, set_mark
from esop.course.review.appeals import Answer, answer_appeal, open_appeal
from esop.course.tables import PoolEntry, Result, Trial
from esop.course.tables.review import Comment
from esop.course.trials import narrow
from esop.judge import Judge, Source

MARKED = ("triangle", "secret-note")  # by hand; the rest is left for the visitor
REASONS = ("Right, but hard to read.", "Right, and it could be tidier.", "Clear and tidy.")
DEFENCE_DAY, DEFENCE_POINTS = -11, 50


def rejudge(
    db: Database, judge: Judge, cast: Cast, assignments: Mapping[str, int], now: datetime
) -> None:
    """The overlooked tests are added. No worker runs yet, so the programs run here."""
    when, passport = evening(now, DEADLINES[REVISED] + 4), starter(REVISED)
    with db.writing() as session:
        pool = select(PoolEntry.problem_id).filter_by(assignment_id=assignments[REVISED])
        save_version(session, session.exec(pool).one(), passport, cast.teacher, when)
    rejudge_id = start_rejudge(db, assignments[REVISED], cast.teacher, when, wake=lambda: None)
    with db.writing() as session:
        for trial in session.exec(select(Trial).filter_by(rejudge_id=rejudge_id)).all():
            text = load_blob(session, trial.source_digest).decode()
            source = Source(trial.file_name, trial.language, text)
            settle(session, trial, judge.judge(narrow(passport, trial), source))
    apply_rejudge(db, rejudge_id, cast.teacher, when)


def mark_style(
    db: Database, cast: Cast, work: Mapping[int, Attempt], now: datetime, random: Random
) -> None:
    """Comment on the attempts that count, and take up to 30% off the solved ones for style."""
    with db.writing() as session:
        counted = select(Result).order_by(col(Result.assignment_id), col(Result.account_id))
        for result in session.exec(counted).all():
            attempt = work.get(result.submission_id or 0)
            if attempt is None:
                continue
            program, when = attempt.program, min(now, attempt.deadline + timedelta(days=5))
            if program.remark and random.random() < 0.7:
                comment = Comment(
                    submission_id=result.submission_id or 0,
                    assignment_id=result.assignment_id,
                    account_id=result.account_id,
                    written_by=random.choice((cast.teacher, cast.assistant)).id,
                    from_staff=True,
                    written_at=when,
                    line=program.line,
                    text=program.remark,
                    unread=now - when < timedelta(days=14),
                )
                session.add(comment)
            if program.problem in MARKED and result.solved_in and result.score:
                style = min(1, max(0, random.gauss(program.style, 0.05)))
                reason = REASONS[round(style * (len(REASONS) - 1))]
                change = Change(cast.teacher.id, when, Cause.MARK, reason)
                mark = round(result.score * (0.7 + 0.3 * style))
                set_mark(session, result.assignment_id, result.account_id, mark, change)


def add_appeals(db: Database, cast: Cast, work: Mapping[int, Attempt], now: datetime) -> None:
    """Two students whose work was late ask for mercy, and the earlier has had an answer."""
    late = select(Result.submission_id).filter_by(late=True, mark=None).where(col(Result.score) > 0)
    with db.reading() as session:
        ids = session.exec(late.order_by(col(Result.submission_id))).all()
    if not ids:  # the judge has no Python, so there are no scores
        return
    first, last = work[ids[0] or 0], work[ids[-1] or 0]
    when, student = first.received_at + timedelta(days=1), first.student.person
    plea = "I was ill that week and have a doctor's note. Could you lift the late penalty?"
    appeal_id = open_appeal(db, first.assignment_id, student, plea, when)
    mark = f"{first.program.judgement.score or 0:.0f}"
    answer = Answer(appeal_id, "I have seen the note, and the penalty is lifted.", mark)
    answer_appeal(db, first.assignment_id, student.id, cast.teacher, answer, when + timedelta(1))
    plea = "The network in our hall was down on the evening of the deadline. Please look again."
    when = min(now, last.received_at + timedelta(hours=3))
    open_appeal(db, last.assignment_id, last.student.person, plea, when)


def add_defence(db: Database, cast: Cast, now: datetime, random: Random) -> None:
    when = evening(now, DEFENCE_DAY)
    defence = OutsideWork("Oral defence", Decimal(DEFENCE_POINTS), when.date())
    column_id = add_column(db, cast.course_id, cast.teacher, defence, when)
    change = Change(cast.assistant.id, when, Cause.MARK)
    with db.writing() as session:
        for student in cast.students:
            form = student.habit.form(1 - DEFENCE_DAY / START)
            if form > 0:
                mark = round(DEFENCE_POINTS * min(1, random.gauss(0.3 + 0.7 * form, 0.06)))
                set_mark(session, column_id, student.person.id, mark, change)
