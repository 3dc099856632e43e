"""Made-up courses with checkpoints behind them, for the tests of grade forecasts."""

from datetime import date, timedelta
from decimal import Decimal

from classroom import NOON
from sqlmodel import delete

from esop.course.accounts import add_account
from esop.course.courses import enrol
from esop.course.gradebook.checkpoints import save_checkpoint
from esop.course.gradebook.entering import Entry, save_marks
from esop.course.gradebook.outside import OutsideWork, add_column
from esop.course.tables import Assignment, Role


def fill_course(room, course, marks, ahead=0, prefix="s"):
    """A student for each row of marks, and `ahead` checkpoints still to come."""
    with room.db.writing() as session:
        session.exec(delete(Assignment).filter_by(id=room.sum))  # it would count as missed
        students = [
            add_account(session, f"{prefix}{n}", f"Pupil {prefix}{n}", False)
            for n in range(len(marks))
        ]
        for student in students:
            enrol(session, course, student, Role.STUDENT, home=True)
    for number, column in enumerate(zip(*marks, strict=True)):
        day = date(2020, 10, 1) + timedelta(weeks=number)
        save_checkpoint(room.db, course, room.tom, f"Test {number + 1}", day)
        work = OutsideWork(f"Work {number + 1}", Decimal(100), day)
        entries = [Entry(each.id, str(mark)) for each, mark in zip(students, column, strict=True)]
        save_marks(
            room.db, add_column(room.db, course, room.tom, work, NOON), room.tom, entries, NOON
        )
    for number in range(ahead):
        save_checkpoint(room.db, course, room.tom, f"Exam {number + 1}", date(2099, 1, number + 1))
    return students


def survey(count, prefix="s"):
    """Every other student attends."""
    rows = (f"{prefix}{n};{'да' if n % 2 else 'нет'};{'мж'[n // 2 % 2]}" for n in range(count))
    return "\r\n".join(["Логин;Ходит на лекции;Пол", *rows]).encode("cp1251")


def past_grades(count=30):
    """Those who attend get 5, and the rest 3."""
    rows = (
        f"Old {n},{'да' if n % 2 else 'нет'},{'мж'[n // 2 % 2]},{3 + n % 2 * 2}"
        for n in range(count)
    )
    return "\n".join(["ФИО,ходит на лекции,Пол,Оценка", *rows]).encode()
