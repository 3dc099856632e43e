from datetime import timedelta

import pytest
from classroom import NOON

from esop.course.chores import Chore, ChoreState, failed_chores
from esop.jobs import chores

MINUTE = timedelta(minutes=1)


def ask(room, chore, subject=1, due_at=NOON):
    with room.db.writing() as session:
        chore.ask(session, room.course, subject, due_at)


def run(room, chore, now=NOON, runner="here"):
    return chores.run_next(room.db, {chore.name: chore}, runner, lambda: now)


def state(room, chore):
    with room.db.reading() as session:
        return chore.state(session, 1)


def test_asks_for_one_subject_merge_into_the_earliest(room):
    done = []
    chore = Chore("note", lambda errand: done.append((errand.course_id, errand.subject)))
    for due_at in (NOON + 2 * MINUTE, NOON + MINUTE, NOON + 3 * MINUTE):
        ask(room, chore, 1, due_at)
    assert [run(room, chore, NOON + n * MINUTE) for n in (0, 1, 9)] == [False, True, False]
    assert done == [(room.course, 1)]
    assert state(room, chore) == ChoreState()


def test_an_ask_during_a_run_causes_another_after_the_others_have_had_their_turn(room):
    done = []

    def note(errand):
        done.append(errand.subject)
        if len(done) == 1:
            ask(room, chore, 1)
            errand.report({"share": 0.5})
            assert state(room, chore) == ChoreState(NOON, running=True, progress={"share": 0.5})
            assert not run(room, chore, runner="elsewhere")
            ask(room, chore, 2)

    chore = Chore("note", note)
    ask(room, chore, 1)
    while run(room, chore):
        pass
    assert done == [1, 2, 1]


def test_a_chore_that_keeps_failing_is_given_up_and_shown_until_it_is_asked_again(room):
    chore = Chore("divide", lambda errand: 1 / 0)
    ask(room, chore)
    assert [run(room, chore, NOON + n * MINUTE) for n in range(4)] == [True, True, True, False]
    assert "ZeroDivisionError" in state(room, chore).fault
    with room.db.reading() as session:
        assert [row.name for row in failed_chores(session, room.course, 9)] == ["divide"]
    ask(room, chore)
    assert run(room, Chore("divide", lambda errand: None))
    assert state(room, chore) == ChoreState()


def test_a_chore_whose_runner_vanished_is_run_again(room):
    def die(errand):
        raise SystemExit

    ask(room, Chore("work", die))
    with pytest.raises(SystemExit):
        run(room, Chore("work", die))
    done = []
    chore = Chore("work", done.append)
    assert not run(room, chore, NOON + MINUTE, "elsewhere")
    for minutes in (21, 22):
        run(room, chore, NOON + minutes * MINUTE, "elsewhere")
    assert len(done) == 1


def test_the_chore_of_an_absent_plugin_waits(room):
    absent = Chore("absent", print)
    ask(room, absent)
    assert not run(room, Chore("other", print))
    assert state(room, absent).due_at == NOON
