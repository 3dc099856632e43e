"""C9: what a student must not see of their own course."""

from datetime import UTC, datetime
from io import BytesIO

from classroom import SUM, Classroom, form_fields

from esop.course.accounts import Person


def statuses(room: Classroom, person: Person, **ids: int) -> dict[str, int]:
    """The reply of each route that takes one of these ids. Any other id in it is 1."""
    browser, api = room.client(person), room.api(person)
    fields = {**form_fields(browser.get("/")), "language": "python"}
    found = {}
    for rule in room.app.url_map.iter_rules():
        if rule.arguments & ids.keys():
            address = rule.build({name: ids.get(name, 1) for name in rule.arguments})[1]
            client = api if address.startswith("/api/") else browser
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                body = {"data": {**fields, "file": (BytesIO(b"1"), "a.py")}}
                if method in ("PUT", "PATCH"):
                    body = {"json": {"mark": 1} if "mark" in rule.endpoint else {}}
                reply = client.open(address, method=method, **({} if method == "GET" else body))
                found[f"{method} {address}"] = reply.status_code
    return found


def test_an_unreleased_assignment_does_not_exist_for_students(room: Classroom) -> None:
    later = room.assign(SUM.replace("Sum", "Exam"), opens_at=datetime(2100, 1, 1, tzinfo=UTC))
    for outsider in (room.ann, room.olga):
        found = statuses(room, outsider, assignment_id=later, id=later)
        assert found == dict.fromkeys(found, 404)
        assert f"GET /assignments/{later}" in found
        assert "Exam" not in room.client(outsider).get("/").text
        assert "Exam" not in room.api(outsider).get("/api/v1/assignments").text
    assert "Exam" in room.client(room.tom).get(f"/assignments/{later}").text


def test_an_assignment_shows_its_samples_and_no_hidden_test(room: Classroom) -> None:
    page = room.client(room.ann).get("/assignments/1").text
    assert ">\n1 2" in page
    assert "7300" not in page
