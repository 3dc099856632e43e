import pytest
from classroom import NOON

from esop.contracts import InputError
from esop.course.errors import Closed, NotFound, Throttled
from esop.course.reports import report_on
from esop.course.review import comments
from esop.course.tables import Course, Role


@pytest.fixture(autouse=True)
def submission(room):
    room.submit("a = 1\nprint(a)\n")


def say(room, person, text, line=1):
    return comments.add_comment(room.db, 1, person, line, text, NOON)


def read(room, person):
    remarks = comments.read_comments(room.db, report_on(room.db, 1, person), person)
    return [(remark.text, remark.new) for remark in remarks]


def unread(room):
    with room.db.reading() as session:
        return comments.unread_by_assignment(session, room.course, room.ann.id)


def test_a_comment_is_new_to_the_other_side_until_they_open_it(room):
    say(room, room.tom, "Why?")
    assert read(room, room.tom) == [("Why?", False)]
    assert unread(room) == {room.sum: 1}
    assert read(room, room.ann) == [("Why?", True)]
    say(room, room.ann, "Because")
    assert unread(room) == {}
    assert read(room, room.tom) == [("Why?", False), ("Because", True)]
    assert read(room, room.tom) == [("Why?", False), ("Because", False)]


def test_an_edited_comment_is_new_again(room):
    comment = say(room, room.tom, "Why?")
    read(room, room.ann)
    comments.edit_comment(room.db, 1, comment, room.tom, "Why 1?", NOON)
    assert read(room, room.ann) == [("Why 1?", True)]


def test_a_double_click_sends_one_comment(room):
    assert say(room, room.tom, "One\r\ntwo ") == say(room, room.tom, "One\ntwo")


def test_a_student_only_replies_and_not_without_end(room):
    say(room, room.tom, "Why?")
    with pytest.raises(InputError, match="no teacher's comment"):
        say(room, room.ann, "Look here", line=2)
    for number in range(30):
        say(room, room.ann, str(number))
    with pytest.raises(Throttled):
        say(room, room.ann, "And more")


def test_a_bad_line_or_text_is_refused(room):
    for line, text, message in [
        (0, "x", "lines 1 to 2"),
        (3, "x", "lines 1 to 2"),
        (1, " \n", "empty"),
        (None, "я" * 2001, "limit is 2000"),
    ]:
        with pytest.raises(InputError, match=message):
            say(room, room.tom, text, line)
    assert read(room, room.tom) == []


def test_only_its_author_edits_a_comment_and_a_teacher_may_delete_it(room):
    ivy = room.add_person("ivy", room.course, Role.ASSISTANT)
    toms, ivys = say(room, room.tom, "Tom's"), say(room, ivy, "Ivy's")
    for person in (ivy, room.ann, room.bob, room.olga):
        with pytest.raises(NotFound):
            comments.edit_comment(room.db, 1, toms, person, "Mine", NOON)
        with pytest.raises(NotFound):
            comments.delete_comment(room.db, 1, toms, person)
    comments.delete_comment(room.db, 1, ivys, room.tom)
    assert read(room, room.tom) == [("Tom's", False)]


def test_an_archived_course_is_read_but_not_commented_on(room):
    say(room, room.tom, "Why?")
    with room.db.writing() as session:
        session.get_one(Course, room.course).archived = True
    with pytest.raises(Closed):
        say(room, room.ann, "Because")
    assert read(room, room.ann) == [("Why?", True)]
