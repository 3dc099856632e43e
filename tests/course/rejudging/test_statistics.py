import pytest
from classroom import RIGHT
from revising import FIXED, MISTYPED, SAMPLE, SIXTY, passport, revise
from sqlmodel import select

from esop.course.errors import NotFound
from esop.course.rejudging.statistics import gather_statistics
from esop.course.tables import PoolEntry, Variant


def failures(found):
    return [(test.name, test.failed, test.ran) for test in found.tests]


def test_students_submissions_are_counted_by_each_test_s_content(room, judge):
    task = room.assign(passport(SAMPLE, MISTYPED))
    room.submit("print(0)", room.ann, task)
    revise(room, task, passport(FIXED, SAMPLE))
    for text, author in [("print(", room.ann), (RIGHT, room.ann), (SIXTY, room.bob)]:
        room.submit(text, author, task)
    room.submit("print(0)", room.tom, task)
    room.judge_all(judge)

    found = gather_statistics(room.db, task, room.tom)
    assert (found.submissions, failures(found)) == (3, [("1", 1, 2), ("2", 1, 3)])
    assert (list(found.solved_in.values())[:4], found.unsolved) == ([0, 0, 1, 0], 1)


def test_ten_attempts_and_more_are_counted_together(room, judge):
    for text in ["print("] * 11 + [RIGHT]:
        room.submit(text)
    room.judge_all(judge)
    assert gather_statistics(room.db, room.sum, room.tom).solved_in[10] == 1


def test_each_problem_of_a_pool_has_its_own_figures(room, judge):
    task = room.assign(passport(MISTYPED))
    with room.db.writing() as session:
        first, second = sorted(session.exec(select(PoolEntry.problem_id)))
        session.add(PoolEntry(assignment_id=task, problem_id=first))
        session.add(Variant(assignment_id=task, account_id=room.ann.id, problem_id=second))
    room.submit(RIGHT, room.ann, task)
    room.submit(RIGHT, room.bob, room.sum)
    room.judge_all(judge)
    assert gather_statistics(room.db, task, room.tom).submissions == 0
    assert failures(gather_statistics(room.db, task, room.tom, second)) == [("1", 1, 1)]
    with pytest.raises(NotFound):
        gather_statistics(room.db, room.sum, room.tom, second)
