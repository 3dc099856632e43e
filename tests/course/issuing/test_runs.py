from datetime import timedelta

import pytest
from classroom import NOON, RIGHT, SUM

from esop.contracts import InputError, Verdict
from esop.course.assignments import Progress, list_courses
from esop.course.errors import NotFound, Throttled
from esop.course.issuing.runs import read_run, start_run
from esop.course.programs import Program
from esop.course.tables import Trial


def start(room, text=RIGHT, own_input=None, assignment=1, now=NOON):
    program = Program(text.encode(), "a.py")
    return start_run(room.db, assignment, room.ann, program, now, wake=tuple, own_input=own_input)


def finish(room, judge, run):
    room.judge_all(judge)
    return read_run(room.db, run, room.ann, NOON)


def test_a_run_takes_only_the_samples_and_is_no_attempt(room, judge):
    run = finish(room, judge, start(room, "print(3)"))
    assert (run.verdict, len(run.tests)) == (Verdict.AC, 1)
    assert list_courses(room.db, room.ann, NOON)[0].assignments[0][1] == Progress()


def test_own_input_shows_both_streams_and_never_reaches_the_teacher_s_checker(room, judge):
    checked = room.assign('checker = "check.py"\n' + SUM, {"check.py": b"raise SystemExit(7)"})
    echo = "import sys\nprint(repr(sys.stdin.read()))\nprint('debug', file=sys.stderr)"
    run = finish(room, judge, start(room, echo, "5 я\r\n6", checked))
    detail = run.tests[0].detail
    assert (run.verdict, run.notes) == (Verdict.AC, ())
    assert (detail.printed.text, detail.errors.text) == ("'5 я\\n6\\n'\n", "debug\n")


def test_a_crash_on_own_input_names_its_line(room, judge):
    run = finish(room, judge, start(room, "\nprint(1 // int(input()))", "0"))
    assert (run.verdict, run.notes[0].line) == (Verdict.RE, 2)


def test_a_judge_error_shows_nothing_of_its_fault(room, judge):
    checker = {"check.py": b"import sys\nprint('secret', file=sys.stderr)\nsys.exit(7)"}
    run = start(room, assignment=room.assign('checker = "check.py"\n' + SUM, checker))
    room.judge_all(judge)
    shown = room.client(room.ann).get(f"/runs/{run}").json["html"]
    assert "Judge error" in shown
    assert "secret" not in shown


def test_c9_a_trial_of_another_kind_is_closed_even_to_its_author(room):
    run = start(room)
    with room.db.writing() as session:
        session.get_one(Trial, run).assignment_id = None
    with pytest.raises(NotFound):
        read_run(room.db, run, room.ann, NOON)


def test_runs_are_limited_in_size_and_rate_and_old_ones_go(room):
    with pytest.raises(InputError, match="64 KiB"):
        start(room, own_input="я" * 33_000)
    runs = [start(room) for _ in range(15)]
    with pytest.raises(Throttled):
        start(room)
    start(room, now=NOON + timedelta(minutes=61))
    with pytest.raises(NotFound):
        read_run(room.db, runs[-1], room.ann, NOON)
