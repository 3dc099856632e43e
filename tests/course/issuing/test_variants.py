from collections import Counter

import pytest
from classroom import NOON
from planning import DAY, issue_one, make_group, make_problems

from esop.contracts import InputError
from esop.course.assignments import list_assignments
from esop.course.errors import NotFound
from esop.course.issuing.plans import BadTerm, OwnTerms
from esop.course.issuing.pools import add_to_pool, read_pool, remove_from_pool
from esop.course.issuing.students import Search, list_takers, set_student_terms
from esop.course.tables import PassportVersion, Role, Submission


def dealt(room, assignment):
    students = list_takers(room.db, assignment, room.tom, Search()).students
    return {student.id: student.problem_id for student in students}


def add_students(room, prefix, count):
    return [room.add_person(f"{prefix}{n}", room.course, Role.STUDENT) for n in range(count)]


def test_variants_are_even_in_the_course_and_in_each_group(room):
    groups = [add_students(room, name, size) for name, size in (("a", 4), ("b", 3), ("c", 6))]
    for members in groups:
        make_group(room, members[0].login, *members)
    held = dealt(room, issue_one(room, "Red", "Green", "Blue"))
    assert sorted(Counter(held.values()).values()) == [5, 5, 5]
    spreads = [sorted(Counter(held[each.id] for each in members).values()) for members in groups]
    assert spreads == [[1, 1, 2], [1, 1, 1], [2, 2, 2]]


def test_a_latecomer_gets_the_rarest_variant_by_any_door_and_nobody_else_s_moves(room):
    lab = issue_one(room, "Red", "Green", "Blue", "Cyan")
    before = dealt(room, lab)
    [first] = add_students(room, "first", 1)
    submission = room.submit(author=first, assignment=lab)
    with room.db.reading() as session:
        version = session.get_one(Submission, submission).version_id
        assert session.get_one(PassportVersion, version).title == "Blue"
    [second] = add_students(room, "second", 1)
    assert list_assignments(room.db, second, NOON)[1].problem == "cyan"
    assert dealt(room, lab) == {**before, first.id: 4, second.id: 5}


def test_c9_a_student_sees_only_the_variant_that_the_teacher_gave(room):
    lab = issue_one(room, "Crimson", "Emerald")
    client = room.client(room.ann)
    for problem, own, other in [(2, "Crimson", "Emerald"), (3, "Emerald", "Crimson")]:
        set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(), NOON, problem)
        seen = "".join(client.get(page).text for page in ("/", "/courses/1", f"/assignments/{lab}"))
        assert own in seen
        assert other not in seen
    with pytest.raises(NotFound):
        set_student_terms(room.db, lab, room.ann.id, room.tom, OwnTerms(), NOON, 1)


def test_variants_need_a_title(room):
    with pytest.raises(BadTerm, match="title"):
        issue_one(room, "Red", "Green", title=" ")


@pytest.mark.parametrize(("opens_at", "holders"), [(NOON + DAY, {2: 1, 3: 1}), (NOON, {2: 2})])
def test_a_new_variant_is_dealt_only_until_the_assignment_opens(room, opens_at, holders):
    lab = issue_one(room, "Red", opens_at=opens_at)
    add_to_pool(room.db, lab, room.tom, *make_problems(room, "Green"), NOON)
    assert read_pool(room.db, lab, room.tom).holders == holders


def test_a_variant_can_be_removed_until_a_student_submits_to_it(room):
    lab = issue_one(room, "Red", "Green")
    held = dealt(room, lab)
    room.submit(assignment=lab)
    with pytest.raises(InputError, match="must stay"):
        remove_from_pool(room.db, lab, room.tom, held[room.ann.id])
    remove_from_pool(room.db, lab, room.tom, held[room.bob.id])
    assert list_assignments(room.db, room.bob, NOON)[1].problem_id == held[room.ann.id]
    with pytest.raises(InputError, match="only problem"):
        remove_from_pool(room.db, lab, room.tom, held[room.ann.id])
