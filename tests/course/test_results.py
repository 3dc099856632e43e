"""The rules that turn attempts into points. Case C1: receipt time decides."""

from datetime import timedelta

import pytest
from classroom import NOON, RIGHT, SUM
from hypothesis import given
from hypothesis import strategies as st

from esop.contracts import Verdict
from esop.course.results import Attempt, Cause, Change, refresh_results, set_mark, standing_of
from esop.course.tables import Assignment, Counting, Extension, Result
from esop.course.terms import terms_for

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


def standing(attempts, extensions=(), **terms):
    """Each attempt is its delay after noon, which is the deadline, and its score of 100."""
    terms = {"grace_minutes": 5, "late_days": 3, "late_penalty": 25, "deadline": NOON, **terms}
    assignment = Assignment(id=1, course_id=1, title="", points=10, opens_at=NOON - DAY, **terms)
    verdicts = {100: Verdict.AC, None: Verdict.JE}
    made = [
        Attempt(number, NOON + delay, NOON, verdicts.get(score, Verdict.WA), score, 100)
        for number, (delay, score) in enumerate(attempts, start=1)
    ]
    return standing_of(assignment, terms_for(assignment, extensions, 7, 3), made)


@pytest.mark.parametrize(
    ("delay", "score"), [(5 * MINUTE, 10), (6 * MINUTE, 7.5), (DAY, 7.5), (DAY + MINUTE, 5)]
)
def test_each_day_begun_after_the_grace_costs_the_penalty(delay, score):
    assert standing([(delay, 100)]).score == score


def test_the_best_attempt_is_the_best_after_its_penalty():
    attempts = [(-DAY, 80), (DAY, 100), (DAY, None)]
    best, last = standing(attempts), standing(attempts, counting=Counting.LAST)
    assert (best.score, best.late, best.attempts, best.solved_in) == (8, False, 2, 2)
    assert (last.score, last.late, last.submission_id) == (7.5, True, 2)


def test_a_student_s_own_sitting_outranks_the_group_s_dates():
    own = Extension(assignment_id=1, account_id=7, opens_at=NOON, deadline=NOON + DAY)
    group = Extension(assignment_id=1, group_id=3, deadline=NOON + 2 * DAY)
    assert standing([(2 * DAY, 100)], [group]).score == 10
    assert standing([(2 * DAY, 100)], [own, group]).score == 7.5


@given(st.integers(-5000, 5000), st.integers(-5000, 5000))
def test_no_move_of_the_deadline_lowers_work_that_is_already_in(delay, move):
    attempts = [(delay * MINUTE, 100)]
    assert standing(attempts, deadline=NOON + move * MINUTE).score >= standing(attempts).score


def test_c1_received_a_second_before_the_deadline_is_on_time_whenever_judged(room, judge):
    assignment = room.assign(SUM, deadline=NOON)
    room.submit(RIGHT, assignment=assignment, now=NOON - timedelta(seconds=1))
    room.judge_all(judge)
    with room.db.reading() as session:
        result = session.get_one(Result, (assignment, room.ann.id))
        assert (result.points, result.late, result.waiting) == (100, False, False)


def test_no_verdict_changes_a_teacher_s_mark(room, judge):
    with room.db.writing() as session:
        set_mark(
            session, room.sum, room.ann.id, 40, Change(room.tom.id, NOON, Cause.MARK, "copied")
        )
    room.submit(RIGHT)
    room.judge_all(judge)
    with room.db.writing() as session:
        refresh_results(session, room.sum)
        result = session.get_one(Result, (room.sum, room.ann.id))
        assert (result.points, result.score, result.reason) == (40, 100, "copied")


def test_of_equally_good_attempts_the_newest_counts_unless_it_is_late():
    found = standing([(-2 * DAY, 0), (-DAY, 0), (DAY, 0)])
    assert (found.submission_id, found.late) == (2, False)
