"""The forms of a course's settings."""

import pytest
from classroom import form_fields
from whole_term import query


@pytest.mark.parametrize(
    ("address", "typed", "cause"),
    [
        ("settings", {"zone": "Moscow"}, "Choose a time zone"),
        ("settings/copy", {"first_day": "2020-09-01"}, "Give both dates"),
        ("settings/copy", {"first_day": "0020-09-01", "next_first_day": "2021-09-01"}, "20 years"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(room, address, typed, cause):
    client, address = room.client(room.tom), f"/courses/{room.course}/{address}"
    reply = client.post(address, data={**form_fields(client.get(address)), "title": "<b>", **typed})
    assert (reply.status_code, cause in reply.text) == (400, True)
    assert 'value="&lt;b&gt;"' in reply.text
    assert query(room, "SELECT title FROM course") == [("Programming",), ("Algorithms",)]
