from datetime import timedelta

import pytest
from classroom import NOON, PASSWORD

from esop.contracts import InputError
from esop.course.accounts import OwnPasswordNeeded, identify, sign_in
from esop.course.errors import NotFound, Throttled
from esop.course.people import first_start, groups, joining, members, slips
from esop.course.people.directory import Selection, list_students
from esop.course.tables import CredentialKind, Role

LAB = "192.0.2.1"


def test_a_reset_ends_the_old_secrets_and_its_slip_serves_once(room):
    token, asked = room.token(room.ann), (room.db, room.course, room.tom, "key", room.ann.id)
    slips.reset_password(*asked)
    password = slips.find_slip(*asked).password
    assert identify(room.db, token, CredentialKind.API_TOKEN, NOON) is None
    assert password.encode() not in b"".join(f.read_bytes() for f in room.home.glob("esop.sql*"))
    with pytest.raises(OwnPasswordNeeded):
        sign_in(room.db, "ann", password.upper(), LAB, NOON)
    assert sign_in(room.db, "ann", password, LAB, NOON, "my own secret")[0] == room.ann
    for old in (password, PASSWORD):
        with pytest.raises(InputError, match="is wrong"):
            sign_in(room.db, "ann", old, LAB, NOON, "another secret")


def test_slips_of_an_earlier_session_are_counted_and_can_be_replaced(room):
    asked = room.db, room.course, room.tom
    slips.reset_password(*asked, "monday", room.ann.id)
    assert slips.list_slips(*asked, "tuesday") == slips.Slips([], earlier=1)
    slips.reissue_slips(*asked, "tuesday")
    assert [slip.login for slip in slips.list_slips(*asked, "tuesday").ready] == ["ann"]


def test_enrolling_someone_gives_no_right_to_their_password(room):
    other = room.db, room.course + 1, room.olga
    code = joining.make_code(*other, None, 1, NOON)
    joining.join_course(room.db, code, room.ann, LAB, NOON)
    members.add_staff(*other, "tom", "", Role.ASSISTANT, "key")
    for person in (room.ann, room.tom):
        with pytest.raises(InputError, match="Ask the administrator"):
            slips.reset_password(*other, "key", person.id)


def test_the_last_teacher_stays(room):
    with pytest.raises(InputError, match="needs a teacher"):
        members.remove_members(room.db, room.course, room.tom, [room.tom.id], NOON)


def test_c9_ids_from_another_course_change_nothing(room):
    theirs = groups.add_group(room.db, room.course + 1, room.olga, "Theirs")
    with pytest.raises(NotFound):
        members.move_students(room.db, room.course, room.tom, [room.ann.id], theirs, NOON)
    with pytest.raises(NotFound):
        members.remove_members(room.db, room.course + 1, room.olga, [room.ann.id], NOON)
    with pytest.raises(NotFound):
        slips.reset_password(room.db, room.course + 1, room.olga, "key", room.ann.id)


def test_a_search_ignores_case_order_and_the_dots_of_yo(room):
    room.add_person("petr", room.course, Role.STUDENT, "Иванов Пётр")
    for search, found in (("петр ИВАН", ["petr"]), ("%", [])):
        page = list_students(room.db, room.course, room.tom, Selection(search))
        assert [each.login for each in page.items] == found


def test_a_code_expires_and_does_not_bring_back_one_who_was_removed(room):
    code = joining.make_code(room.db, room.course, room.tom, None, 1, NOON)
    members.remove_members(room.db, room.course, room.tom, [room.ann.id], NOON)
    with pytest.raises(InputError, match="You were removed"):
        joining.join_course(room.db, code.lower(), room.ann, LAB, NOON)
    with pytest.raises(InputError, match="no longer works"):
        joining.look_up_code(room.db, code, LAB, NOON + timedelta(days=1))


def test_only_wrong_codes_count_against_a_classroom(room, monkeypatch):
    monkeypatch.setattr(joining, "WRONG_CODES", joining.RateLimit("few", 2, timedelta(hours=1)))
    code = joining.make_code(room.db, room.course, room.tom, None, 1, NOON)
    for _ in range(3):
        assert joining.look_up_code(room.db, code, LAB, NOON).course == "Programming"
    for _ in range(2):
        with pytest.raises(InputError, match="is wrong"):
            joining.look_up_code(room.db, "guess", LAB, NOON)
    with pytest.raises(Throttled):
        joining.look_up_code(room.db, "guess", LAB, NOON)


def test_the_first_link_outlasts_a_restart_and_works_once(room):
    key = first_start.setup_key(room.db)
    assert first_start.setup_key(room.db) == key
    with pytest.raises(InputError, match="incomplete or has been used"):
        first_start.create_administrator(room.db, "", "Eve", "eve", PASSWORD, NOON)
    assert first_start.create_administrator(room.db, key, "Al", "al", PASSWORD, NOON)[0].is_admin
    assert first_start.setup_key(room.db) is None
    with pytest.raises(InputError, match="incomplete or has been used"):
        first_start.create_administrator(room.db, key, "Eve", "eve", PASSWORD, NOON)
