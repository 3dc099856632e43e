from classroom import NOON, SUM, Classroom, form_fields

from esop.course.tables.chores import ChoreRun
from esop.judge import Judge


def test_j18_a_crashed_checker_is_told_to_the_teacher_alone_who_can_have_it_judged_again(
    room: Classroom, judge: Judge
) -> None:
    checker = {"check.py": b"raise KeyError('the answer is 730041')"}
    room.submit(assignment=room.assign('checker = "check.py"\n' + SUM, checker))
    room.judge_all(judge)
    student, teacher, api = room.client(room.ann), room.client(room.tom), room.api(room.ann)

    told = student.get("/submissions/1").text + api.get("/api/v1/submissions/1").text
    assert "not a mark and not an attempt" in told
    assert "730041" not in told
    assert "judge failed" not in student.get("/").text
    assert "1 submission has no verdict" in teacher.get("/").text
    errors = teacher.get("/courses/1/judge-errors")
    assert "the answer is 730041" in errors.text

    data = form_fields(errors)
    again = teacher.post("/courses/1/judge-errors/retry", data=data, follow_redirects=True)
    assert "queued again: 1" in again.text
    state = api.get("/api/v1/submissions/1").json
    assert (state["status"], state["verdict"], state["score"]) == ("queued", None, None)


def test_a_plugins_failure_is_shown_to_the_staff_of_its_course(room: Classroom) -> None:
    with room.db.writing() as session:
        run = {"name": "measure", "subject": 1, "started_at": NOON, "fault": "KeyError: 7"}
        session.add(ChoreRun(course_id=room.course, due_at=None, **run))
    assert "KeyError: 7" in room.client(room.tom).get("/courses/1/judge-errors").text
    assert "Plugins that failed" not in room.client(room.olga).get("/courses/2/judge-errors").text
