from datetime import timedelta

from classroom import NOON
from hypothesis import given
from hypothesis import strategies as st
from marked_class import hand_in, program, suggestion_for

from esop.plugins.marks.feedback import find_feedback
from esop.plugins.marks.settings import set_timed
from esop.plugins.marks.timing import active_minutes, is_too_fast, record_sign


def at(minutes):
    return NOON + timedelta(minutes=minutes)


def solve_time(room, submission):
    room.do_chores()
    return find_feedback(room.db, submission, room.ann)[0].main[0].own


def test_a_long_gap_counts_as_half_an_hour_and_later_signs_not_at_all(room):
    for minute in 0, 10, 35, 2000, 2004:
        record_sign(room.db, room.sum, room.ann, at(minute))
    submission = hand_in(room, room.ann, now=at(2010))
    record_sign(room.db, room.sum, room.ann, at(2020))
    assert solve_time(room, submission) == 35 + 30 + 10


def test_without_an_opening_before_the_first_attempt_the_time_is_missing(room):
    first = hand_in(room, room.ann)
    record_sign(room.db, room.sum, room.ann, at(5))
    second = hand_in(room, room.ann, now=at(6))
    assert (solve_time(room, first), solve_time(room, second)) == (None, None)
    assert "time" not in suggestion_for(room, room.ann).parts


@given(st.lists(st.integers(1, 100), min_size=1), st.data())
def test_the_time_is_the_sum_of_the_gaps_however_the_signs_are_kept(gaps, data):
    signs = [at(sum(gaps[:count])) for count in range(len(gaps) + 1)]
    sent = [each for each in signs[1:] if data.draw(st.booleans())]
    stretches = []
    for sign in (each for each in signs if each not in sent):
        joins = stretches and sign - stretches[-1][1] <= timedelta(minutes=30)
        stretches.append((stretches.pop()[0] if joins else sign, sign))
    assert active_minutes(stretches, sent, signs[-1]) == sum(min(gap, 30) for gap in gaps)


def test_only_a_complex_program_in_a_hard_problem_is_too_fast():
    assert is_too_fast(12, None, 11) and is_too_fast(12, 40, 11)
    assert not any(
        is_too_fast(*case) for case in [(16, 60, 30), (5, 60, 10), (12, 15, 30), (None, 60, 30)]
    )


def test_the_flag_is_for_staff_lowers_no_mark_and_can_be_left_out(room):
    record_sign(room.db, room.sum, room.ann, at(-4))
    record_sign(room.db, room.sum, room.bob, at(-29))
    fast, _ = (hand_in(room, each, program(branches=12)) for each in (room.ann, room.bob))
    room.do_chores()
    ann, bob = suggestion_for(room, room.ann), suggestion_for(room, room.bob)
    assert (ann.doubt, bob.doubt) == ("fast", "untried") and ann.mark >= bob.mark
    address = f"/submissions/{fast}/figures"
    assert "unusually fast" in room.client(room.tom).get(address).text
    assert "fast" not in room.client(room.ann).get(address).text

    set_timed(room.db, room.sum, room.tom, False)
    room.do_chores()
    assert "time" not in suggestion_for(room, room.ann).parts
    assert "Solve time" not in room.client(room.tom).get(address).text
    assert suggestion_for(room, room.ann).doubt == "untried"
