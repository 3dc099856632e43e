"""C9: every address that takes an id, tried by those who must not get in."""

from datetime import UTC, datetime
from io import BytesIO

from classroom import RIGHT, SUM, Classroom, form_fields

from esop.course.accounts import Person

PUBLIC = {"static", "check_health", "openapi", "choose_locale", "sign_in.show_form"}


def statuses(room: Classroom, person: Person, **ids: int) -> dict[str, int]:
    """The reply of each route that takes one of these ids. Any other id in it is 1."""
    browser, api = room.client(person), room.api(person)
    fields = {**form_fields(browser.get("/")), "language": "python"}
    found = {}
    for rule in room.app.url_map.iter_rules():
        if rule.arguments & ids.keys():
            address = rule.build({name: ids.get(name, 1) for name in rule.arguments})[1]
            client = api if address.startswith("/api/") else browser
            if "POST" in rule.methods:
                reply = client.post(address, data={**fields, "file": (BytesIO(b"1"), "a.py")})
            else:
                reply = client.get(address)
            found[f"{rule.endpoint} {address}"] = reply.status_code
    return found


def test_only_the_public_routes_answer_a_stranger(room: Classroom) -> None:
    room.submit()
    stranger = room.app.test_client()
    for rule in room.app.url_map.iter_rules():
        if rule.endpoint not in PUBLIC and "GET" in rule.methods:
            reply = stranger.get(rule.build(dict.fromkeys(rule.arguments, 1))[1])
            assert reply.status_code == 401 or reply.location.startswith("/sign-in"), rule


def test_a_submission_is_for_its_author_and_their_teacher(room: Classroom) -> None:
    room.submit(RIGHT, room.ann)
    assert list(statuses(room, room.ann, submission_id=1, start_from=1).values()) == [200] * 4
    assert list(statuses(room, room.tom, submission_id=1).values()) == [200] * 3
    for outsider in (room.bob, room.olga):
        assert set(statuses(room, outsider, submission_id=1, start_from=1).values()) == {404}
        assert room.api(outsider).get("/api/v1/submissions/1").status_code == 404


def test_an_unreleased_assignment_does_not_exist_for_students(room: Classroom) -> None:
    later = room.assign(SUM.replace("Sum", "Exam"), opens_at=datetime(2100, 1, 1, tzinfo=UTC))
    for outsider in (room.ann, room.olga):
        assert set(statuses(room, outsider, assignment_id=later, id=later).values()) == {404}
        assert "Exam" not in room.client(outsider).get("/").text
        assert "Exam" not in room.api(outsider).get("/api/v1/assignments").text
    assert "Exam" in room.client(room.tom).get(f"/assignments/{later}").text


def test_the_class_pages_are_for_its_teacher(room: Classroom) -> None:
    assert set(statuses(room, room.tom, course_id=room.course).values()) == {200, 303}
    assert set(statuses(room, room.ann, course_id=room.course).values()) == {404}
    assert set(statuses(room, room.olga, course_id=room.course).values()) == {404}


def test_an_assignment_shows_its_samples_and_no_hidden_test(room: Classroom) -> None:
    page = room.client(room.ann).get("/assignments/1").text
    assert ">\n1 2" in page
    assert "7300" not in page
