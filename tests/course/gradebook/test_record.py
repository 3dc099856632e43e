from datetime import date, timedelta

from classroom import NOON, SUM
from sqlmodel import select

from esop.course.gradebook.checkpoints import save_checkpoint
from esop.course.gradebook.record import load_record
from esop.course.gradebook.scales import LETTERS, set_scale
from esop.course.tables import Assignment, AssignmentKind, Membership, Result, Role

DAY = timedelta(days=1)


def add_work(room, days, **marks):
    with room.db.writing() as session:
        work = Assignment(
            course_id=room.course,
            kind=AssignmentKind.OUTSIDE,
            title=f"Day {days}",
            points=10,
            opens_at=NOON,
            deadline=NOON + days * DAY,
        )
        session.add(work)
        session.flush()
        for login, mark in marks.items():
            session.add(
                Result(assignment_id=work.id, account_id=getattr(room, login).id, mark=mark)
            )


def record_after(room, days):
    with room.db.reading() as session:
        return load_record(session, room.course, NOON + days * DAY)


def percents(record):
    return {each.student.login: each.percents for each in record.students}


def without_sum(room):
    with room.db.writing() as session:
        session.get_one(Assignment, room.sum).opens_at = NOON + 300 * DAY


def test_only_checkpoints_that_have_passed_are_in_the_record(room):
    without_sum(room)
    set_scale(room.db, room.course, room.tom, LETTERS)
    save_checkpoint(room.db, room.course, room.tom, "September", date(2020, 9, 30))
    save_checkpoint(room.db, room.course, room.tom, "October", date(2020, 10, 31))
    add_work(room, 5, ann=10, bob=4)
    add_work(room, 10, ann=5)
    add_work(room, 15)  # not marked yet
    add_work(room, 35, ann=1)
    record = record_after(room, 40)
    assert percents(record) == {"ann": (75,), "bob": (20,)}
    assert [each.title for each in (*record.passed, *record.upcoming)] == ["September", "October"]
    assert (record.pass_mark, record.students[0].total.grade) == (60, "C")


def test_deadlines_stand_in_and_nobody_fails_before_joining_or_after_leaving(room):
    without_sum(room)
    room.cat = room.add_person("cat", room.course, Role.STUDENT)
    add_work(room, 5, ann=10, bob=4)
    add_work(room, 10, ann=5, cat=7)
    room.assign(SUM, deadline=NOON + 20 * DAY)
    with room.db.writing() as session:
        for member in session.exec(select(Membership)):
            member.joined_at = NOON + 7 * DAY if member.account_id == room.cat.id else NOON
            member.left_at = NOON + 7 * DAY if member.account_id == room.bob.id else None
    record = record_after(room, 12)
    assert percents(record) == {"ann": (100, 50), "bob": (40, None), "cat": (None, 70)}
    stays = [(each.joined_after, each.left_after) for each in record.students]
    assert stays == [(0, None), (0, 1), (1, None)]
    assert [each.title for each in record.upcoming] == ["Sum"]
