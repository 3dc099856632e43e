"""A course's settings, and what an archived course refuses."""

from contextlib import closing

import pytest
from classroom import RIGHT, form_fields
from walking import Walk
from whole_term import query

from esop.course.upkeep.settings import set_archived

# Enough for each form to get as far as the change that it asks for.
FILLED_IN = {
    "title": "New",
    "name": "New",
    "text": "New",
    "zone": "UTC",
    "login": "ann",
    "points": "5",
    "weight": "1",
    "mark": "5",
    "counting": "best",
    "problem": "1",
    "day": "2020-10-02",
    "last_day": "2020-10-02",
    "grade": "pass",
    "percent": "0",
    "source": RIGHT,
    "language": "python",
    "owner": "ann",
}
OPEN_IN_AN_ARCHIVE = {
    *("upkeep.archive", "upkeep.unarchive", "upkeep.copy", "upkeep.erase"),
}
IN_A_COURSE = {"course_id", "assignment_id", "submission_id", "rejudge_id"}


def test_an_archived_course_refuses_every_write(room):
    faults = []
    with closing(Walk(room)) as walk:
        set_archived(room.db, room.course, room.tom, True)
        walk.database.backup(walk.saved)
        for rule in room.app.url_map.iter_rules():
            if rule.endpoint in OPEN_IN_AN_ARCHIVE or not rule.arguments & IN_A_COURSE:
                continue
            for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
                tries = [walk.visit(login, method, rule, FILLED_IN) for login in ("tom", "ann")]
                statuses = [reply.status_code for reply, _ in tries]
                if any(changed for _, changed in tries):
                    faults.append(f"{rule.endpoint} changed the database")
                elif 403 not in statuses:
                    faults.append(f"{rule.endpoint} was not refused as archived: {statuses}")
    assert not faults, "\n".join(faults)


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
