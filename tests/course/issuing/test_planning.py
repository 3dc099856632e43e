from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from classroom import NOON, RIGHT
from planning import DAY, issue_one, make_group, make_problems
from sqlmodel import select

from esop.contracts import InputError
from esop.course.assignments import list_assignments, list_courses
from esop.course.errors import Closed, NotFound
from esop.course.issuing.planning import change_plan, delete_assignment, issue_problems, read_plan
from esop.course.issuing.plans import BadTerm, OwnTerms, Plan
from esop.course.issuing.students import Search, list_takers, set_student_terms
from esop.course.issuing.titles import follow_title
from esop.course.programs import Program
from esop.course.results import Cause, Change, set_mark
from esop.course.submissions import submit
from esop.course.tables import Course, MarkChange, Result, Role, Submission
from esop.jobs import leases

SECOND = timedelta(seconds=1)


def titles(room, viewer, now=NOON):
    return [each.title for each in list_assignments(room.db, viewer, now)]


def points(room, assignment):
    with room.db.reading() as session:
        return session.get_one(Result, (assignment, room.ann.id)).points


def replan(room, assignment, **terms):
    plan = replace(read_plan(room.db, assignment, room.tom).plan, **terms)
    change_plan(room.db, assignment, room.tom, plan, NOON)


def test_several_problems_are_issued_at_once_and_a_double_click_issues_them_once(room):
    problems = make_problems(room, "Loops", "Lists")

    def send(_):
        plan = Plan(title=" Week  1 ")
        return issue_problems(room.db, room.course, room.tom, problems, plan, NOON, form_key="k")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(send, range(2))) == [[2, 3], [2, 3]]
    assert titles(room, room.ann) == ["Sum", "Week 1: Loops", "Week 1: Lists"]


def test_nobody_issues_another_teacher_s_problem_or_to_another_course_s_group(room):
    foreign_group = make_group(room, "Olga's", course=room.course + 1)
    own, foreign = make_problems(room, "Own"), make_problems(room, "Secret", owner=room.olga)
    for problems, plan in [(foreign, Plan()), (own, Plan(groups={foreign_group: OwnTerms()}))]:
        with pytest.raises(NotFound):
            issue_problems(room.db, room.course, room.tom, problems, plan, NOON)
    assert titles(room, room.tom) == ["Sum"]


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("deadline", NOON - 2 * DAY),
        ("deadline", NOON.replace(year=9999)),
        ("points", float("nan")),
        ("late_penalty", 101),
        ("max_attempts", 0),
        ("languages", ("cobol",)),
        ("title", "x" * 201),
    ],
)
def test_a_bad_term_is_refused_by_name(room, term, value):
    with pytest.raises(BadTerm) as refusal:
        replan(room, room.sum, **{term: value})
    assert refusal.value.term == term


def test_each_group_has_its_own_opening_time_and_deadline(room):
    later = OwnTerms(opens_at=NOON + DAY, deadline=NOON + 2 * DAY)
    lab = issue_one(room, "Lab", deadline=NOON, groups={make_group(room, "B", room.bob): later})
    assert (titles(room, room.ann), titles(room, room.bob)) == (["Sum", "Lab"], ["Sum"])
    with pytest.raises(NotFound):
        room.submit(author=room.bob, assignment=lab)
    assert room.submit(author=room.bob, assignment=lab, now=NOON + 2 * DAY) == 1
    with pytest.raises(Closed):
        room.submit(assignment=lab, now=NOON + SECOND)


def test_c1_receipt_decides_the_penalty_and_an_extension_lifts_it(room, judge):
    lab = issue_one(room, points=10, deadline=NOON, grace_minutes=1, late_days=2, late_penalty=25)
    room.submit(assignment=lab, now=NOON + DAY + SECOND)
    with pytest.raises(Closed):
        room.submit(assignment=lab, now=NOON + 2 * DAY + SECOND)
    room.judge_all(judge)
    assert points(room, lab) == 5
    set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(deadline=NOON + 2 * DAY), NOON)
    replan(room, lab, points=20)
    set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(), NOON)
    with room.db.reading() as session:
        log = [(each.before, each.after, each.cause) for each in session.exec(select(MarkChange))]
    assert log == [(5, 10, "terms"), (10, 20, "terms"), (20, 10, "terms")]


def test_parallel_posts_cannot_pass_the_cap_but_an_extension_and_staff_can(room):
    lab = issue_one(room, max_attempts=2)

    def send(_):
        with suppress(Closed):
            return room.submit(assignment=lab)

    with ThreadPoolExecutor(6) as pool:
        assert sorted(filter(None, pool.map(send, range(6)))) == [1, 2]
    assert [a.id for a, _ in list_courses(room.db, room.ann, NOON)[0].due] == [room.sum]
    set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(extra_attempts=1), NOON)
    assert [send(0), send(0)] == [3, None]
    assert [room.submit(author=room.tom, assignment=lab) for _ in range(3)] == [4, 5, 6]


def test_a_judge_error_uses_no_attempt(room):
    lab, now = issue_one(room, max_attempts=1), NOON
    room.submit(assignment=lab)
    while claim := leases.claim(room.db, "test", now := now + DAY):
        leases.fail(room.db, claim, "The disk is full.", now)
    assert room.submit(assignment=lab) == 2


def test_c7_a_double_click_on_the_last_attempt_at_the_deadline_is_one_submission(room):
    lab, program = issue_one(room, max_attempts=1, deadline=NOON), Program(RIGHT.encode(), "a.py")
    first, second = (
        submit(room.db, lab, room.ann, program, now, wake=tuple, form_key="k")
        for now in (NOON, NOON + SECOND)
    )
    assert first == second


def test_only_the_allowed_languages_are_taken(room):
    lab = issue_one(room, languages=("c",))
    with pytest.raises(InputError, match=r"does not take Python.*Use one of: C"):
        room.submit(assignment=lab)
    assert room.submit("int main() {}", assignment=lab, name="a.c") == 1


def test_the_title_follows_the_passport_until_the_teacher_names_it(room):
    def rename(title):
        with room.db.writing() as session:
            follow_title(session, 1, title)
        return titles(room, room.ann)

    replan(room, room.sum, points=5)
    assert rename("Addition") == ["Addition"]
    replan(room, room.sum, title="Warm-up")
    assert rename("Plus") == ["Warm-up"]


def test_the_points_cannot_fall_below_a_teacher_s_mark(room):
    with room.db.writing() as session:
        set_mark(session, room.sum, room.ann.id, 80, Change(room.tom.id, NOON, Cause.MARK))
    with pytest.raises(BadTerm, match="mark of 80"):
        replan(room, room.sum, points=10)
    assert read_plan(room.db, room.sum, room.tom).plan.points == 100


def test_deleting_takes_the_submissions_and_an_archived_course_refuses_it(room):
    lab = issue_one(room, "First", "Second")
    room.submit(assignment=lab)
    delete_assignment(room.db, lab, room.tom)
    with room.db.writing() as session:
        assert session.exec(select(Submission)).all() == []
        session.get_one(Course, room.course).archived = True
    with pytest.raises(Closed):
        delete_assignment(room.db, room.sum, room.tom)
    with pytest.raises(Closed, match="archived"):
        room.submit()


def test_students_are_paged_and_found_in_any_letter_case(room):
    for number in range(50):
        room.add_person(f"s{number}", room.course, Role.STUDENT, f"Иванов {number:02}")

    def names(**search):
        found = list_takers(room.db, room.sum, room.tom, Search(**search))
        return [student.name for student in found.students], found.more

    assert names(page=2) == (["Иванов 48", "Иванов 49"], False)
    assert names(text="07 иванов") == (["Иванов 07"], False)
    assert names(text="%") == names(text="tom") == names(extended=True) == ([], False)


def test_a_penalty_without_late_days_is_refused(room):
    with pytest.raises(BadTerm) as refusal:
        replan(room, room.sum, late_penalty=10)
    assert refusal.value.term == "late_days"


def test_an_old_extension_does_not_hold_a_student_back_when_the_deadline_is_put_off(room):
    lab = issue_one(room, deadline=NOON)
    set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(deadline=NOON + DAY), NOON)
    replan(room, lab, deadline=NOON + 7 * DAY)
    assert room.submit(assignment=lab, now=NOON + 7 * DAY) == 1


def test_an_earlier_deadline_for_one_student_needs_their_own_opening_time(room):
    lab = issue_one(room, deadline=NOON + DAY)
    with pytest.raises(BadTerm, match="no more time"):
        set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(deadline=NOON), NOON)
    set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(NOON - DAY, NOON), NOON)
    with pytest.raises(Closed):
        room.submit(assignment=lab, now=NOON + SECOND)


def test_a_deleted_assignment_s_address_never_leads_to_another(room):
    delete_assignment(room.db, room.sum, room.tom)
    issue_one(room)
    with pytest.raises(NotFound):
        room.submit(assignment=room.sum)
