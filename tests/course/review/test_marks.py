from datetime import timedelta

import pytest
from classroom import NOON, SUM

from esop.contracts import InputError
from esop.course.errors import NotFound
from esop.course.people.groups import add_group
from esop.course.review.filters import Filter
from esop.course.review.log import list_changes
from esop.course.review.marks import Marking, give_mark
from esop.course.review.sheets import open_cell
from esop.course.tables import Membership, Role


def mark(room, marking, by=None, student=None):
    give_mark(room.db, room.sum, (student or room.ann).id, by or room.tom, marking, NOON)


def sheet(room, student=None):
    return open_cell(room.db, room.sum, (student or room.ann).id, room.tom, NOON)


def log(room, before=None, **wanted):
    return list_changes(room.db, room.course, room.tom, Filter(**wanted), before)


def test_a_mark_outranks_later_verdicts_until_it_is_taken_back_and_all_is_logged(room, judge):
    ivy = room.add_person("ivy", room.course, Role.ASSISTANT)
    room.submit("print(3)")
    room.judge_all(judge)
    mark(room, Marking(" 20,5", "Hard-coded"), by=ivy)
    room.submit()
    room.judge_all(judge)
    assert (sheet(room).cell.points, sheet(room).cell.score) == (20.5, 100)
    mark(room, Marking(None))
    assert [(e.changed_by, e.before, e.after, e.reason) for e in log(room).entries] == [
        ("Tom", 20.5, 100, ""),
        ("Ivy", 50, 20.5, "Hard-coded"),
    ]


def test_a_bad_mark_or_a_missing_reason_changes_nothing(room):
    for typed in ("", "101", "-1", "nan", "1_0", "five"):
        with pytest.raises(InputError, match="from 0 to 100"):
            mark(room, Marking(typed, "Why"))
    with pytest.raises(InputError, match="give a reason"):
        mark(room, Marking("5", " "))
    assert log(room).entries == []


def test_the_second_of_two_markers_is_told_but_a_double_click_is_one_mark(room):
    ivy = room.add_person("ivy", room.course, Role.ASSISTANT)
    for _ in range(2):
        mark(room, Marking("70", "Untidy", revision=0), by=ivy)
    with pytest.raises(InputError, match="Ivy changed this mark"):
        mark(room, Marking("90", "Neat", revision=0))
    mark(room, Marking("90", "Neat", sheet(room).cell.revision))
    assert [entry.after for entry in log(room).entries] == [90, 70]


def test_only_the_courses_staff_mark_and_only_its_students(room):
    for by, student in [(room.ann, room.ann), (room.olga, room.ann), (room.tom, room.tom)]:
        with pytest.raises(NotFound):
            mark(room, Marking("100", "Good"), by, student)


def test_c9_a_cell_is_closed_to_its_student_until_the_assignment_opens(room):
    later = room.assign(SUM, opens_at=NOON + timedelta(days=1))
    with pytest.raises(NotFound):
        open_cell(room.db, later, room.ann.id, room.ann, NOON)
    assert open_cell(room.db, later, room.ann.id, room.tom, NOON).cell.title == "Sum"


def test_the_log_is_paged_and_filtered(room):
    mark(room, Marking("99", "Neat"), student=room.bob)
    for points in range(51):
        mark(room, Marking(str(points), "Again"))
    first = log(room)
    assert len(first.entries) == 50
    assert [entry.after for entry in log(room, first.older).entries] == [0, 99]
    assert [entry.after for entry in log(room, student="BOB").entries] == [99]


def test_the_next_student_is_the_next_row_of_the_gradebook(room):
    group = add_group(room.db, room.course, room.tom, "101")
    people = [
        room.add_person(f"s{number}", room.course, Role.STUDENT, name)
        for number, name in enumerate(["Жуков", "Ёлкин", "Абрамов", "Быков"])
    ]
    with room.db.writing() as session:
        for person in people:
            session.get_one(Membership, (room.course, person.id)).group_id = group
        session.get_one(Membership, (room.course, people[3].id)).left_at = NOON

    def around(student):
        return [each and each.name for each in vars(sheet(room, student).neighbours).values()]

    assert around(people[2]) == [None, "Ёлкин"]
    assert around(people[3]) == ["Абрамов", "Ёлкин"]
    assert around(people[0]) == ["Ёлкин", "Ann"]
    assert around(room.bob) == ["Ann", None]
