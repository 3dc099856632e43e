import re
from datetime import timedelta

import pytest
from classroom import NOON, SUM, form_fields
from hypothesis import given
from hypothesis import strategies as st
from marked_class import (
    LATER,
    add_students,
    change_terms,
    give_verdict,
    hand_in,
    mark,
    mark_of,
    program,
    report_of,
    suggestion_for,
)

from esop.course.review.filters import Filter
from esop.course.review.log import list_changes
from esop.course.upkeep.copying import copy_course
from esop.plugins.marks.accepting import Offer, accept
from esop.plugins.marks.criteria import COMPLEXITY
from esop.plugins.marks.feedback import find_feedback
from esop.plugins.marks.norms import find_norms
from esop.plugins.marks.rubric import DEFAULT_WEIGHTS, rubric_parts
from esop.plugins.marks.settings import open_settings, set_timed, set_weights
from esop.plugins.marks.sheets import Choice, open_sheet


def accept_one(room, student, seen=None):
    seen = seen or suggestion_for(room, student)
    offer = Offer({seen.submission_id: seen.mark}, lambda penalty: f"Less {penalty:g}")
    return accept(room.db, room.sum, room.tom, offer, LATER)


def row_of(room, name):
    return next(
        r for r in open_sheet(room.db, room.sum, room.tom, Choice(), LATER).rows if r.name == name
    )


def test_the_rubric_worked_by_hand():
    scaled = {"tests": 0.5, "comments.level": 40, COMPLEXITY: 1.25, "halstead.volume": -1}
    weights = {"tests": 60, "comments.level": 20, COMPLEXITY: 10, "halstead.volume": 10, "time": 50}
    assert list(rubric_parts(scaled, weights).values()) == pytest.approx([0.3, 0.04, 0.025, 0.05])


@given(st.floats(0, 1), st.floats(0, 1), st.floats(-9, 9), st.floats(0, 100))
def test_more_tests_never_lower_the_rubric(one, other, doublings, level):
    low, high = (
        sum(
            rubric_parts(
                {"tests": t, "time": doublings, "comments.level": level}, DEFAULT_WEIGHTS
            ).values()
        )
        for t in sorted((one, other))
    )
    assert 0 <= low <= high <= 1 + 1e-9


def test_an_amount_is_scaled_by_its_own_problem_and_language():
    programs = [("c", {"tests": 1, COMPLEXITY: 15})] * 6 + [("c", {"tests": 0, COMPLEXITY: 1})] * 9
    norms = find_norms(programs, [("python", {COMPLEXITY: 3})])
    scaled = [norms.scale(each, {COMPLEXITY: 31})[COMPLEXITY] for each in ("c", "python", "java")]
    assert scaled == [1, 3, 1]


def test_a_student_sees_the_reference_and_the_class_only_once_it_is_large(room):
    files = {"solutions/accepted/a.py": program(2).encode(), "solutions/wrong_answer/b.py": b"1"}
    task = room.assign(SUM, files)
    own = hand_in(room, room.ann, program(12), assignment=task)
    seen = []
    for student in add_students(room, 5):
        room.do_chores()
        seen.append(find_feedback(room.db, own, room.ann)[0].main[1])
        hand_in(room, student, program(4), assignment=task)
    assert {(line.own, line.of_class, line.of_reference) for line in seen} == {(13, None, 3)}
    room.do_chores()
    assert find_feedback(room.db, own, room.ann)[0].main[1].of_class == 5
    page = room.client(room.ann).get(f"/submissions/{own}/figures").text
    assert '<a href="#line-3">Line 3</a>. The main program has 12 branches' in page
    assert room.client(room.ann).get(f"/submissions/{own}/suggestion").text == ""


def test_the_panel_asks_again_only_until_the_program_is_measured(room):
    client, address = room.client(room.ann), f"/submissions/{hand_in(room, room.ann)}/figures"
    assert "hx-get" in client.get(address).text
    room.do_chores()
    assert "hx-get" not in client.get(address).text


def test_a_suggestion_becomes_a_logged_mark_only_when_accepted_and_teaches_nothing(room):
    hand_in(room, room.ann)
    room.do_chores()
    assert mark_of(room, room.ann) is None
    tom = room.client(room.tom)
    page = tom.get(f"/assignments/{room.sum}/marking")
    shown = float(re.search(r"Accept (\d+)", page.text)[1])
    tom.post(f"/assignments/{room.sum}/marking/accept", data=form_fields(page))
    [entry] = list_changes(room.db, room.course, room.tom, Filter()).entries
    assert (entry.changed_by, entry.before, entry.after) == ("Tom", 100, shown)
    assert 85 < shown < 100
    mark(room, room.ann, shown, reason="Reworded")
    room.do_chores()
    assert report_of(room).examples == []
    mark(room, room.ann, 40)
    room.do_chores()
    assert [each.mark for each in report_of(room).examples] == [40]


def test_accepting_never_replaces_a_teachers_own_mark(room):
    hand_in(room, room.ann)
    room.do_chores()
    seen = suggestion_for(room, room.ann)
    mark(room, room.ann, 12)
    assert accept_one(room, room.ann, seen) == 0
    mark(room, room.ann, None)
    assert accept_one(room, room.ann, seen) == 1
    mark(room, room.ann, 12)
    assert (accept_one(room, room.ann, seen), mark_of(room, room.ann)) == (0, 12)


@pytest.mark.parametrize(
    "change",
    [
        lambda room, _: room.submit(),
        lambda room, _: hand_in(room, room.ann, score=90),
        lambda room, submission: give_verdict(room, submission, 60),
        lambda room, _: change_terms(room, points=10),
        lambda room, _: (
            set_weights(room.db, room.course, room.tom, {"tests": "1"}, True),
            room.do_chores(),
        ),
    ],
    ids=["a waiting attempt", "a better attempt", "a rejudge", "other points", "other weights"],
)
def test_a_suggestion_that_changed_after_it_was_shown_is_not_accepted(room, change):
    submission = hand_in(room, room.ann, score=50)
    room.do_chores()
    seen = suggestion_for(room, room.ann)
    change(room, submission)
    assert (accept_one(room, room.ann, seen), mark_of(room, room.ann)) == (0, None)


def test_c3_suggestions_follow_a_rejudge_and_marks_stay(room):
    submissions = [hand_in(room, each, score=50) for each in (room.ann, room.bob)]
    room.do_chores()
    before = suggestion_for(room, room.ann).mark
    accept_one(room, room.ann)
    mark(room, room.bob, 55)
    for each in submissions:
        give_verdict(room, each, 100)
    room.do_chores()
    ann, bob = row_of(room, "Ann"), row_of(room, "Bob")
    assert ann.suggestion.mark == bob.suggestion.mark == pytest.approx(2 * before, abs=1)
    assert (ann.mark, ann.changed, ann.acceptable) == (before, True, True)
    assert (bob.mark, bob.acceptable) == (55, False)
    assert accept_one(room, room.ann) == 1 and not row_of(room, "Ann").changed


def test_a_mark_teaches_about_the_attempt_that_it_was_given_for(room):
    first = hand_in(room, room.ann, score=50)
    mark(room, room.ann, 45)
    hand_in(room, room.ann, program(comments=3), now=LATER + timedelta(minutes=1))
    room.do_chores()
    assert [each.submission_id for each in report_of(room).examples] == [first]
    assert (row_of(room, "Ann").mark, row_of(room, "Ann").changed) == (45, True)


def test_a_suggestion_keeps_the_late_penalty_and_a_late_mark_teaches_nothing(room):
    change_terms(room, deadline=NOON, late_days=2, late_penalty=50)
    hand_in(room, room.ann)
    hand_in(room, room.bob, now=NOON + timedelta(minutes=5))
    room.do_chores()
    on_time, late = suggestion_for(room, room.ann), suggestion_for(room, room.bob)
    assert late.mark == pytest.approx(on_time.mark / 2, abs=0.5)
    assert sum(late.parts.values()) == pytest.approx(late.mark, abs=0.8)
    accept_one(room, room.bob)
    assert list_changes(room.db, room.course, room.tom, Filter()).entries[0].reason == "Less 50"
    mark(room, room.bob, 30)
    room.do_chores()
    assert report_of(room).examples == []


def test_the_weights_change_suggestions_survive_a_typo_and_are_copied(room):
    submission = hand_in(room, room.ann)
    tom, address = room.client(room.tom), f"/courses/{room.course}/marking/rubric"
    page = tom.get(address)
    form = dict.fromkeys(re.findall(r'<input name="([\w.]+)"', page.text), "0")
    form |= {"tests": "1,5", "comments.level": "4.5", "comments.opening": "1"} | form_fields(page)
    refused = tom.post(address, data=form | {"time": "five"})
    assert refused.status_code == 400 and 'value="1,5"' in refused.text
    assert tom.post(address, data=form | {"tests": "0"}).status_code == 400
    assert tom.post(address, data=form).status_code == 303
    room.do_chores()
    assert suggestion_for(room, room.ann).mark == 25  # it has no opening comment
    assert find_feedback(room.db, submission, room.ann)[0].main[2].own == 0

    set_timed(room.db, room.sum, room.tom, False)
    copy = copy_course(room.db, room.course, room.tom, "Next", timedelta(days=365), NOON)
    old, new = (open_settings(room.db, each, room.tom)[1] for each in (room.course, copy))
    assert (new.rubric, new.parts, new.untimed) == (old.rubric, old.parts, (room.sum + 1,))
