import pytest
from classroom import NOON

from esop.contracts import InputError
from esop.course.errors import NotFound
from esop.course.review import appeals
from esop.course.review.appeals import Answer
from esop.course.review.comments import unread_by_assignment
from esop.course.review.sheets import open_cell


def appeal(room, text="Look again", student=None):
    return appeals.open_appeal(room.db, room.sum, student or room.ann, text, NOON)


def answer(room, reply, by=None):
    appeals.answer_appeal(room.db, room.sum, room.ann.id, by or room.tom, reply, NOON)


def queue(room, **which):
    return appeals.list_appeals(room.db, room.course, room.tom, **which).cases


def sheet(room, viewer):
    return open_cell(room.db, room.sum, room.ann.id, viewer, NOON)


def test_an_answer_gives_its_mark_and_is_unread_until_the_student_looks(room):
    first, _ = appeal(room), appeal(room, student=room.bob)
    assert [case.student for case in queue(room)] == ["Ann", "Bob"]
    answer(room, Answer(first, "You are right", "75"))
    assert [case.student for case in queue(room)] == ["Bob"]
    assert [(case.before, case.after) for case in queue(room, answered=True)] == [(None, 75)]
    assert sheet(room, room.tom).cell.reason == "You are right"
    with room.db.reading() as session:
        assert unread_by_assignment(session, room.course, room.ann.id) == {room.sum: 1}
    assert [sheet(room, room.ann).appeals[0].unread for _ in range(2)] == [True, False]


def test_an_answer_without_a_mark_keeps_the_points(room):
    answer(room, Answer(appeal(room), "Half", "50"))
    answer(room, Answer(appeal(room, "More"), "No"))
    assert [(c.before, c.after) for c in sheet(room, room.ann).appeals] == [(None, 50), (50, 50)]


def test_an_answer_with_a_bad_mark_leaves_the_appeal_open(room):
    with pytest.raises(InputError, match="from 0 to 100"):
        answer(room, Answer(appeal(room), "Yes", "500"))
    assert len(queue(room)) == 1


def test_a_cell_has_one_open_appeal_and_ten_in_all(room):
    assert appeal(room) == appeal(room)
    with pytest.raises(InputError, match="open appeal"):
        appeal(room, "And another thing")
    for _ in range(10):
        answer(room, Answer(appeal(room), "No"))
    with pytest.raises(InputError, match="10 times at most"):
        appeal(room)


def test_a_withdrawn_or_answered_appeal_takes_no_answer(room):
    withdrawn = appeal(room)
    appeals.withdraw_appeal(room.db, room.sum, room.ann, NOON)
    answered = appeal(room, "On second thoughts")
    with pytest.raises(InputError, match="withdrawn"):
        answer(room, Answer(withdrawn, "Yes", "100"))
    answer(room, Answer(answered, "No"))
    with pytest.raises(InputError, match="answered already"):
        answer(room, Answer(answered, "Yes", "100"))
    assert sheet(room, room.tom).cell.points is None


def test_a_student_cannot_answer_their_own_appeal(room):
    with pytest.raises(NotFound):
        answer(room, Answer(appeal(room), "Granted", "100"), by=room.ann)
