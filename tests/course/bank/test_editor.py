from datetime import timedelta

import pytest
from classroom import NOON, RIGHT
from editing import newest, problem_of, send, zipped
from sqlmodel import select

from esop.contracts import Verdict
from esop.course.bank.checks import read_checks
from esop.course.bank.drafts import Origin, discard_draft
from esop.course.bank.editor import Overtaken, open_editor, open_file
from esop.course.bank.listing import list_problems
from esop.course.errors import NotFound
from esop.course.tables import Blob, Role
from esop.passport import Test, TestGroup

SUM = {"title": "Sum of two", "pasted": "1 2\n3\n10 20\n30"}
CHECKER = "import sys\nsys.exit(int(open(sys.argv[2]).read()) % 3 != 0)\n"


def test_every_field_reaches_the_passport(room):
    fields = {
        **SUM,
        "tags": "Loops, week 1",
        "statement": "Add\r\nthem.",
        "time_limit": "0,5",
        "memory_limit": "64",
        "checker": "floats",
        "tolerance": "1e-3",
        "input_file": "in.txt",
        "output_file": "out.txt",
        "flags.c": "-ansi '-DA=b c'",
        "flags.cpp": '""',
        "test.new.input": "2\r\n0 0",
        "test.new.output": " ",
        "test.new.sample": "on",
        "group.new.name": "all",
        "group.new.tests": "2-3",
        "group.new.points": "7,5",
        "group.new.way": "all",
    }
    problem = send(room, fields).saved.problem_id
    passport = newest(room, problem)
    assert (passport.code, passport.tags) == ("sum-of-two", ("loops", "week 1"))
    assert (passport.statement, passport.checker) == ("Add\nthem.", "floats")
    assert (passport.time_limit, passport.memory_limit, passport.tolerance) == (0.5, 64, 0.001)
    assert (passport.input_file, passport.output_file) == ("in.txt", "out.txt")
    assert passport.flags == {"c": ("-ansi", "-DA=b c"), "cpp": ()}
    assert passport.tests[:2] == (Test("1", b"2\n0 0\n", b"", True), Test("2", b"1 2\n", b"3\n"))
    assert (passport.groups, passport.points) == ((TestGroup("all", 7.5, ("2", "3"), True),), 7.5)
    assert not send(room, origin=Origin(problem_id=problem)).saved.changed


def test_a_mistake_names_its_field_and_nothing_is_saved(room):
    group = {"group.new.name": "", "group.new.points": "1"}
    for fields, field in (
        ({"title": " "}, "title"),
        ({"time_limit": "nan"}, "time_limit"),
        ({"points": "1,000"}, "points"),
        ({"input_file": "../x"}, "input_file"),
        ({"flags.c": "'"}, "flags.c"),
        ({"checker": "program"}, "checker"),
        ({"pasted": ""}, "test.new.input"),
        ({"test.new.input": "1"}, "test.0.output"),
        ({"test.new.input": "1", "test.new.name": "../a"}, "test.0.name"),
        ({**group, "group.new.tests": "1"}, "group.0.tests"),
        ({"solution.new.text": RIGHT}, "solution.new.text"),
    ):
        assert send(room, SUM | fields).refusal.field == field
    assert list_problems(room.db, room.tom).size == 1


def test_a_refusal_keeps_what_was_typed_and_uploaded(room):
    fields = {"title": "Big", "time_limit": "soon", "pasted": "1 2"}
    sent = send(room, fields, tests=zipped({"1.in": b"7 " * 9000, "1.out": b"7"}))
    origin = Origin(sent.draft_id)
    sheet = open_editor(room.db, origin, room.tom)
    assert sheet.work.manuscript.settings["time_limit"] == "soon"
    assert sheet.work.manuscript.unread == {"pasted": "1 2"}
    assert not sheet.test_pieces[sheet.tests[0][1].input].whole
    assert open_file(room.db, origin, room.tom, "tests/1.in") == b"7 " * 9000
    assert [each.title for each in list_problems(room.db, room.tom).unsaved] == ["Big"]

    saved = send(room, {"time_limit": "2", "test.0.name": "big"}, origin).saved
    assert newest(room, saved.problem_id).tests == (Test("big", b"7 " * 9000, b"7"),)
    assert list_problems(room.db, room.tom).unsaved == []


def test_tests_are_added_moved_removed_and_replaced(room):
    origin = Origin(problem_id=problem_of(room, room.sum))
    more = zipped({"1.in": b"5 5", "1.out": b"10", "gen.py": b"pass"})
    added = send(room, origin=origin, action="", tests=more)
    assert str(added.news[1]) == "These are no tests, so they were left out: gen.py"
    step = send(room, origin=Origin(added.draft_id), action="raise-test:2")
    step = send(room, origin=Origin(step.draft_id), action="remove-test:0")
    send(room, origin=Origin(step.draft_id))
    assert [test.name for test in newest(room, origin.problem_id).tests] == ["3", "2"]
    send(room, {"replace_tests": "on"}, origin, tests=more)
    assert newest(room, origin.problem_id).tests == (Test("1", b"5 5", b"10"),)


def test_c8_the_second_teacher_is_told_and_keeps_their_text(room):
    tina = room.add_person("tina", room.course, Role.TEACHER)
    opened = Origin(problem_id=problem_of(room, room.sum), version=1)
    send(room, {"time_limit": "2"}, opened)
    second = send(room, {"statement": "Tina's text"}, opened, by=tina)
    assert isinstance(second.refusal, Overtaken)
    assert newest(room, opened.problem_id).time_limit == 2

    sheet = open_editor(room.db, Origin(second.draft_id), tina)
    assert sheet.work.manuscript.settings["statement"] == "Tina's text"
    assert sheet.missed.settings == [("time_limit", "1", "2")]
    assert send(room, {"seen": "2"}, Origin(second.draft_id), by=tina).saved.number == 3


def test_a_form_sent_twice_makes_one_problem(room):
    first, second = (send(room, {**SUM, "work_key": "same"}).saved for _ in range(2))
    assert (second.problem_id, second.changed) == (first.problem_id, False)


def test_saving_runs_the_known_solutions_under_the_teachers_checker(room, judge):
    solutions = {"sum.py": RIGHT.encode(), "first.py": b"print(input().split()[0])"}
    fields = {**SUM, "checker.new.text": CHECKER, "checker.new.language": "python"}
    problem = send(room, fields, solutions=solutions | {"three.py": b"print(3)"}).saved.problem_id
    assert all(check.waiting for check in read_checks(room.db, problem, room.tom))
    room.judge_all(judge)
    first, *others = read_checks(room.db, problem, room.tom)
    assert (first.disagrees, [test.name for test in first.failed]) == (True, ["1", "2"])
    assert [check.judgement.verdict for check in others] == [Verdict.AC, Verdict.AC]

    send(room, {"solution.0.folder": "wrong_answer"}, Origin(problem_id=problem))
    room.judge_all(judge)
    assert not any(check.disagrees for check in read_checks(room.db, problem, room.tom))


def test_answers_are_filled_in_only_where_the_solution_ends_well(room, judge):
    tests = zipped({"1.in": b"1 2", "1.out": b"typed", "2.in": b"4 5", "3.in": b"x"})
    sent = send(room, action="fill", tests=tests, solutions={"sum.py": RIGHT.encode()})
    room.judge_all(judge)
    sheet = open_editor(room.db, Origin(sent.draft_id), room.tom)
    answers = [test.output and sheet.test_pieces[test.output].text for _, test in sheet.tests]
    assert answers == ["typed", "9", None]
    assert "ValueError" in sheet.work.filling.run.failed[0].detail.errors.text

    again = send(room, {"refill": "on"}, Origin(sent.draft_id), action="fill")
    room.judge_all(judge)
    assert open_file(room.db, Origin(again.draft_id), room.tom, "tests/1.out") == b"3\n"


def test_unsaved_work_is_its_writers_alone_and_goes_after_a_month(room):
    draft = send(room, action="", attachments={"notes.txt": b"old notes"}).draft_id
    with pytest.raises(NotFound):
        open_editor(room.db, Origin(draft), room.olga)
    discard_draft(room.db, draft, room.tom)
    assert list_problems(room.db, room.tom).unsaved == []
    send(room, action="", now=NOON + timedelta(days=32))
    with room.db.reading() as session:
        assert b"old notes" not in session.exec(select(Blob.content)).all()
