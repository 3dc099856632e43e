"""A made-up teacher who cares for comments far more than the rubric does."""

from contextlib import closing

import pytest
from classroom import NOON, Classroom, form_fields
from marked_class import (
    LATER,
    add_students,
    hand_in,
    mark,
    mark_of,
    program,
    report_of,
    suggestion_for,
)

from esop.course.tables import Role
from esop.course.upkeep.erasure import erase_student
from esop.learning import MarkModel, parse_model
from esop.plugins.marks.estimates import by_model
from esop.plugins.marks.findings import open_findings
from esop.plugins.marks.sheets import Choice, open_sheet
from esop.plugins.marks.tables import Training


def rule(number):
    return 45 + (30 if number % 4 else 0) - 10 * (number % 3) + (0 if number % 5 == 0 else 20)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """Of 40 students, Tom and the stricter Ada have marked 32. The eighth's mark is mistyped."""
    room = Classroom(tmp_path_factory.mktemp("home"))
    ada, room.students = room.add_person("ada", room.course, Role.ASSISTANT), add_students(room, 40)
    for number, student in enumerate(room.students):
        hand_in(room, student, program(number % 3, number % 4), 60 if number % 5 == 0 else 100)
    for number, student in enumerate(room.students[:32]):
        strict = number // 4 % 2
        points = 9 if number == 7 else rule(number) + (-4 if strict else 4)
        mark(room, student, points, ada if strict else room.tom)
    room.do_chores()
    with closing(room.db):
        yield room


def test_the_learned_model_takes_over_and_follows_the_teacher(room):
    report = report_of(room)
    assert report.errors[report.method] < min(report.errors["rubric"], report.errors["mean"]) / 2
    assert report.errors["network"] < 10 and len(report.curves[0]) >= 20
    for number in range(32, 40):
        found = suggestion_for(room, room.students[number])
        assert found.learnt and found.low <= found.mark <= found.high
        assert found.mark == pytest.approx(rule(number), abs=6)
        assert sum(found.parts.values()) == pytest.approx(found.mark, abs=1)


def test_the_stricter_marker_and_the_mistyped_mark_are_shown(room):
    found = open_findings(room.db, room.course, room.tom)
    assert [(name, round(offset / 4)) for name, _, offset in found.markers] == [
        ("Ada", -1),
        ("Tom", 1),
    ]
    assert [found.marked[each.example].student for each in found.report.suspicions] == ["S07"]
    assert mark_of(room, room.students[7]) == 9
    page = room.client(room.tom).get(f"/courses/{room.course}/marking/training").text
    _, agreement, curve = page.split("<svg")
    assert agreement.count("<circle") == 32 and "Epoch" in curve and "S07" in page


def test_more_tests_never_lower_a_suggestion_even_past_those_marked(room):
    report = report_of(room)
    with room.db.reading() as session:
        model = parse_model(MarkModel, session.get_one(Training, room.course).model)
    for example in report.examples[:6]:
        ladder = [{**example.scaled, "tests": step / 20} for step in range(21)]
        found = list(by_model(ladder, model, report))
        shares = [each.share for each in found]
        assert shares == sorted(shares) and shares[0] == 0
        assert [each.doubt for each in found] == ["unlike"] * 12 + [None] * 9
    [tangled] = by_model([{**ladder[-1], "cyclomatic.program": 2}], model, report)
    assert tangled.doubt == "unlike"


def test_picks_are_unmarked_and_bulk_acceptance_spares_those_who_can_improve(room):
    sheet = open_sheet(room.db, room.sum, room.tom, Choice(), LATER)
    assert len(sheet.picks) == 5 and all(row.mark is None for row in sheet.picks)
    trained, tom = report_of(room), room.client(room.tom)
    page = tom.get(f"/assignments/{room.sum}/marking")
    everyone = " ".join(f"{row.submission_id}={row.suggestion.mark}" for row in sheet.rows)
    form = {**form_fields(page), "seen": everyone, "confident": "1"}
    tom.post(f"/assignments/{room.sum}/marking/accept", data=form)
    left = [student.name for student in room.students if mark_of(room, student) is None]
    assert left == ["S35"] and mark_of(room, room.students[7]) == 9
    room.do_chores()
    assert report_of(room) == trained


def test_an_erased_student_is_forgotten(room):
    erase_student(room.db, room.course, room.students[7].id, room.tom, "s07")
    assert open_findings(room.db, room.course, room.tom).report.suspicions  # until the chore runs
    room.do_chores(NOON)
    assert room.students[7].id not in {each.student_id for each in report_of(room).examples}
