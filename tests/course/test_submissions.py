from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from classroom import NOON, RIGHT, SUM, Classroom

from esop.contracts import InputError
from esop.course.assignments import Progress, list_courses
from esop.course.errors import Closed, Throttled
from esop.course.oversight import list_submissions
from esop.course.programs import Program
from esop.course.reports import report_on
from esop.course.review.filters import Filter
from esop.course.submissions import submit
from esop.judge import Judge


def test_a_student_has_a_burst_of_thirty_and_then_one_every_ten_seconds(room: Classroom) -> None:
    for _ in range(30):
        room.submit()
    with pytest.raises(Throttled) as refusal:
        room.submit(now=NOON + timedelta(seconds=3))
    assert refusal.value.seconds == 7
    assert room.submit(author=room.bob) == 31
    assert room.submit(now=NOON + timedelta(seconds=10)) == 32


def test_copies_of_one_form_make_one_submission_but_changed_code_makes_another(
    room: Classroom,
) -> None:
    def send(text: str) -> int:
        program = Program(text.encode(), language="python")
        return submit(room.db, room.sum, room.ann, program, NOON, wake=tuple, form_key="k").id

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, [RIGHT] * 4)) == [1, 1, 1, 1]
    assert send("print(3)") == 2


def test_the_time_of_receipt_decides_whatever_the_time_of_judging(
    room: Classroom, judge: Judge
) -> None:
    assignment = room.assign(SUM, deadline=NOON)
    in_time = room.submit(assignment=assignment, now=NOON - timedelta(seconds=1))
    with pytest.raises(Closed):
        room.submit(assignment=assignment, now=NOON + timedelta(seconds=1))
    room.judge_all(judge)
    assert report_on(room.db, in_time, room.ann).summary.score == 100


def test_a_standing_keeps_the_best_score(room: Classroom, judge: Judge) -> None:
    room.submit("print(3)")
    room.submit("print(0)")
    room.submit(author=room.bob)
    room.judge_all(judge)
    [(_, standing)] = list_courses(room.db, room.ann, NOON)[0].assignments
    assert standing == Progress(attempts=2, points=50, solved=False)


def test_a_file_name_loses_its_folders_and_control_characters(room: Classroom) -> None:
    submission = room.submit(name="C:\\Users\\ann\\задача\0 1 (копия).PY")
    assert report_on(room.db, submission, room.ann).file_name == "задача 1 (копия).PY"


def test_a_passport_with_an_unknown_checker_is_not_stored(room: Classroom) -> None:
    with pytest.raises(InputError, match="checker"):
        room.assign('checker = "tokns"\n' + SUM)


def test_the_class_list_is_paged_without_a_gap(room: Classroom) -> None:
    for author in [room.ann, room.bob] * 26:
        room.submit(author=author)
    first = list_submissions(room.db, room.course, room.tom, Filter())
    second = list_submissions(room.db, room.course, room.tom, Filter(), first.older)
    assert [summary.id for summary in first.submissions] == list(range(52, 2, -1))
    assert ([summary.id for summary in second.submissions], second.older) == ([2, 1], None)
