from datetime import timedelta

import pytest
from classroom import NOON, Classroom

from esop.contracts import InputError
from esop.course.errors import NotFound
from esop.course.materials.announcements import (
    announce,
    delete_announcement,
    edit_announcement,
    latest_announcements,
    list_announcements,
)


def latest(room: Classroom, limit: int = 5) -> list[str]:
    with room.db.reading() as session:
        return [posted.text for posted in latest_announcements(session, room.course, limit)]


def test_the_latest_come_first_and_the_rest_are_paged(room: Classroom) -> None:
    for number in range(1, 23):
        announce(room.db, room.course, room.tom, str(number), NOON)
    announce(room.db, room.course + 1, room.olga, "Elsewhere", NOON)
    assert latest(room, 3) == ["22", "21", "20"]
    first = list_announcements(room.db, room.course, room.ann)
    rest = list_announcements(room.db, room.course, room.ann, first.older)
    assert len(first.announcements) == 20
    assert ([posted.text for posted in rest.announcements], rest.older) == (["2", "1"], None)


def test_a_double_click_posts_once_and_a_reminder_posts_again(room: Classroom) -> None:
    for later in (timedelta(0), timedelta(seconds=1), timedelta(days=1)):
        announce(room.db, room.course, room.tom, "Test on Friday", NOON + later)
    assert latest(room) == ["Test on Friday", "Test on Friday"]


@pytest.mark.parametrize(("text", "message"), [(" \r\n", "empty"), ("a" * 5001, "limit is 5000")])
def test_an_empty_or_long_announcement_is_refused(room: Classroom, text: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        announce(room.db, room.course, room.tom, text, NOON)


def test_only_its_own_courses_teacher_changes_one(room: Classroom) -> None:
    posted = announce(room.db, room.course, room.tom, "Room 5", NOON)
    for course, person in ((room.course, room.ann), (room.course + 1, room.olga)):
        with pytest.raises(NotFound):
            delete_announcement(room.db, course, posted, person)
    edit_announcement(room.db, room.course, posted, room.tom, "Room 6", 1, NOON)
    assert latest(room) == ["Room 6"]
    delete_announcement(room.db, room.course, posted, room.tom)
    assert latest(room) == []
