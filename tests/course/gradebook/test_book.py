from datetime import date, timedelta
from decimal import Decimal

import pytest
from classroom import NOON, SUM
from marking import DAY, add_exam, add_student, mark

from esop.contracts import InputError, Verdict
from esop.course.errors import Closed, NotFound
from esop.course.gradebook.checkpoints import delete_checkpoint, save_checkpoint
from esop.course.gradebook.entering import Entry, save_marks
from esop.course.gradebook.grid import read_grid
from esop.course.gradebook.outside import OutsideWork, change_column
from esop.course.gradebook.own import read_marks
from esop.course.gradebook.scales import set_scale
from esop.course.gradebook.students import Selection
from esop.course.gradebook.totals import Step
from esop.course.gradebook.weights import set_weights
from esop.course.people.groups import add_group
from esop.course.results import refresh_results
from esop.course.review.comments import add_comment
from esop.course.tables import Course, Extension, Submission

HOUR = timedelta(hours=1)
LATER = NOON + timedelta(days=90)


def points(total):
    return total.earned, total.possible


def test_work_counts_once_it_has_points_or_is_due(room, judge):
    task = room.assign(SUM, deadline=NOON + HOUR)
    room.submit(assignment=task)
    room.judge_all(judge)

    def totals(now):
        return [points(line.total) for line in read_grid(room.db, room.course, room.tom, now).lines]

    assert totals(NOON) == [(100, 200), (0, 100)]
    assert totals(NOON + 2 * HOUR) == [(100, 200), (0, 200)]


def test_work_that_waits_or_that_the_judge_failed_on_is_never_a_zero(room):
    task = room.assign(SUM, deadline=NOON + HOUR)
    failed = room.submit(assignment=task)
    room.submit(author=room.bob, assignment=task)
    with room.db.writing() as session:
        session.get_one(Submission, failed).verdict = Verdict.JE
        refresh_results(session, task)
    cells = [line.cells[1] for line in read_grid(room.db, room.course, room.tom, LATER).lines]
    assert [(cell.waiting, cell.missing, cell.counted) for cell in cells] == [
        (True, False, False)
    ] * 2


def test_each_student_is_held_to_their_own_deadline(room):
    task = room.assign(SUM, deadline=NOON - HOUR)
    add_student(room, "cat", "Cat", "A")
    dan = add_student(room, "dan", "Dan", "A")
    group = add_group(room.db, room.course, room.tom, "A")
    with room.db.writing() as session:
        session.add(Extension(assignment_id=task, group_id=group, deadline=LATER))
        early = {"opens_at": NOON - 2 * HOUR, "deadline": NOON - HOUR}
        session.add(Extension(assignment_id=task, account_id=dan.id, **early))
        session.add(Extension(assignment_id=task, account_id=room.bob.id, deadline=LATER))
    lines = read_grid(room.db, room.course, room.tom, NOON).lines
    missing = {line.student.name: line.cells[1].missing for line in lines}
    assert missing == {"Cat": False, "Dan": True, "Ann": True, "Bob": False}


def test_checkpoints_group_work_by_day_and_weights_multiply(room):
    lab, exam = add_exam(room, "Lab", 10), add_exam(room, "Exam", 20, date(2020, 10, 2))
    mark(room, lab, room.ann, "7,5")
    mark(room, exam, room.ann, "20")
    set_weights(room.db, room.course, room.tom, {room.sum: Decimal(0), exam: Decimal("1.5")})
    first = save_checkpoint(room.db, room.course, room.tom, "First", DAY)
    save_checkpoint(room.db, room.course, room.tom, "Second", date(2020, 12, 1))
    ann = read_grid(room.db, room.course, room.tom, LATER).lines[0]
    assert [points(each) for each in (*ann.subtotals, ann.total)] == [
        (7.5, 10),
        (30, 30),
        (37.5, 40),
    ]
    narrowed = read_grid(room.db, room.course, room.tom, LATER, Selection(checkpoint_id=first))
    assert points(narrowed.lines[0].total) == (7.5, 10)
    delete_checkpoint(room.db, room.course, room.tom, first)
    [(second, total)] = read_marks(room.db, room.course, room.ann, LATER).checkpoints
    assert (second.title, points(total)) == ("Second", (37.5, 40))


def test_the_grid_is_paged_and_searched(room):
    add_student(room, "e", "Ёлкин Пётр", "A")
    add_student(room, "a", "Агеев Иван", "A", number="0042")
    add_student(room, "gone", "Gone", left_at=NOON)

    def names(page=1, **selection):
        grid = read_grid(room.db, room.course, room.tom, NOON, Selection(**selection), page, 3)
        return [line.student.name for line in grid.lines], grid.more

    assert names() == (["Агеев Иван", "Ёлкин Пётр", "Ann"], True)
    assert names(2) == (["Bob"], False)
    assert names(2, with_left=True) == (["Bob", "Gone"], False)
    assert names(name="петр ЕЛК") == (["Ёлкин Пётр"], False)
    assert names(name="0042") == (["Агеев Иван"], False)


def test_c9_a_student_sees_their_own_released_work_and_its_unread_comments(room):
    room.assign(SUM, opens_at=LATER)
    add_comment(room.db, room.submit(), room.tom, 1, "Why?", NOON)
    works = read_marks(room.db, room.course, room.ann, NOON).works
    assert [(work.column.id, work.unread) for work in works] == [(room.sum, 1)]
    with pytest.raises(NotFound):
        read_marks(room.db, room.course, room.bob, NOON, room.ann.id)
    with pytest.raises(NotFound):
        read_marks(room.db, room.course, room.tom, NOON, room.olga.id)


def test_a_stale_sheet_never_undoes_a_colleagues_mark(room):
    exam = add_exam(room)
    mark(room, exam, room.ann, "80")
    mark(room, exam, room.bob, "70")
    stale = [Entry(room.ann.id, ""), Entry(room.bob.id, "50"), Entry(room.olga.id, "1")]
    saved = save_marks(room.db, exam, room.tom, stale, NOON)
    assert saved.count == 0
    assert [(slot.student.name, slot.mark, slot.text) for slot in saved.refused] == [
        ("Bob", 70, "50")
    ]
    taken_back = Entry(room.ann.id, "", seen=Decimal(80))
    assert save_marks(room.db, exam, room.tom, [taken_back], NOON).count == 1


def test_a_column_is_added_once_and_its_points_stay_above_its_marks(room):
    exam = add_exam(room)
    assert add_exam(room) == exam
    mark(room, exam, room.ann, "80")
    with pytest.raises(InputError, match="A student has 80"):
        change_column(room.db, exam, room.tom, OutsideWork("Exam", Decimal(50), DAY))


def test_an_archived_course_takes_no_marks(room):
    exam = add_exam(room)
    with room.db.writing() as session:
        session.get_one(Course, room.course).archived = True
    with pytest.raises(Closed):
        mark(room, exam, room.ann, "1")


def test_a_scale_gives_every_total_exactly_one_grade(room):
    for percents, cause in (((50, 10), "lowest grade"), ((50, 50, 0), "Two grades")):
        with pytest.raises(InputError, match=cause):
            set_scale(room.db, room.course, room.tom, [Step("x", Decimal(p)) for p in percents])
