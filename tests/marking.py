"""Setting up a classroom's gradebook."""

from datetime import date
from decimal import Decimal

from classroom import NOON

from esop.course.gradebook.entering import Entry, save_marks
from esop.course.gradebook.outside import OutsideWork, add_column
from esop.course.people.groups import add_group
from esop.course.tables import Membership, Role

DAY = date(2020, 10, 1)


def add_exam(room, title="Exam", points=100, day=DAY, weight=1):
    work = OutsideWork(title, Decimal(points), day, Decimal(weight))
    return add_column(room.db, room.course, room.tom, work, NOON)


def mark(room, column, person, text):
    assert save_marks(room.db, column, room.tom, [Entry(person.id, text)], NOON).refused == []


def add_student(room, login, name, group=None, **facts):
    person = room.add_person(login, room.course, Role.STUDENT, name)
    group_id = group and add_group(room.db, room.course, room.tom, group)
    with room.db.writing() as session:
        member = session.get_one(Membership, (room.course, person.id))
        member.sqlmodel_update({"group_id": group_id, **facts})
    return person
