"""Running a course through the API."""

from datetime import UTC, datetime

import pytest
from classroom import RIGHT
from planning import DAY, issue_one, make_group, make_problems

from esop.course import oversight, workbench
from esop.course.tables import Course, Role
from esop.web.api import gradebook, shapes

V1 = "/api/v1"


def all_pages(api, address):
    pages = []
    while address:
        reply = api.get(address).json
        pages.append([item.get("id") or item["login"] for item in reply["items"]])
        address = reply["next"]
    return pages


def test_a_course_shows_its_groups_to_staff_only(room):
    make_group(room, "A")
    assert room.api(room.tom).get(f"{V1}/courses/1").json["groups"] == [{"id": 1, "name": "A"}]
    ann = room.api(room.ann)
    assert ann.get(f"{V1}/courses/1").json["groups"] == []
    course = {"id": 1, "title": "Programming", "role": "student", "zone": "UTC", "archived": False}
    assert ann.get(f"{V1}/courses").json == {"items": [course], "next": None}


def test_c2_variants_are_issued_and_a_patch_changes_only_what_it_names(room):
    make_group(room, "A", room.ann)
    tom, ann = room.api(room.tom), room.api(room.ann)
    new = {"problem_ids": make_problems(room, "Red", "Green"), "as_variants": True, "title": "Lab"}
    new |= {"max_attempts": 3, "groups": {"1": {"deadline": "2090-01-02T18:00+03:00"}}}
    made = tom.post(f"{V1}/courses/1/assignments", json=new)
    assert (made.status_code, made.json) == (201, {"ids": [2]})

    before = tom.get(f"{V1}/assignments/2").json["terms"]
    after = tom.patch(f"{V1}/assignments/2", json={"points": 7.5}).json["terms"]
    assert after == {**before, "points": 7.5}
    assert tom.patch(f"{V1}/assignments/2", json=before).json["terms"] == before

    tom.put(f"{V1}/assignments/2/extensions/{room.ann.id}", json={"extra_attempts": 1})
    hers = ann.get(f"{V1}/assignments/2")
    assert (hers.json["deadline"], hers.json["max_attempts"]) == ("2090-01-02T15:00:00Z", 4)
    assert (hers.json["terms"], len(hers.json["problem_ids"])) == (None, 1)
    assert "730001" not in hers.text


def test_a_bad_body_is_refused_by_its_field_and_changes_nothing(room):
    tom, address = room.api(room.tom), f"{V1}/assignments/1"
    before = tom.get(address).json
    for body, message in [
        ('{"dedline": null}', "dedline: Extra inputs"),
        ('{"deadline": "2090-01-01T10:00"}', "deadline: Input should have timezone"),
        ('{"deadline": "0001-01-01T00:00+03:00"}', "deadline: Give a year"),
        ('{"points": NaN}', "points: Input should be a finite"),
        ('{"points": true}', "points: Input should be a valid number"),
        ('{"title": "New", "max_attempts": 0}', "max_attempts: Give a number from 1 to 1000"),
        ('{"languages": ["cobol"]}', "languages: "),
        ('{"\\ud800": 1}', ""),
        ("points=5", "Send a JSON object"),
        ("[" * 100_000, "nested too deeply"),
    ]:
        reply = tom.patch(address, data=body, content_type="application/json")
        assert (reply.status_code, message in reply.json["message"]) == (400, True), body[:50]
    assert tom.get(address).json == before


def test_lists_are_paged_and_keep_their_filters(room, monkeypatch):
    monkeypatch.setattr(oversight, "PAGE_SIZE", 2)
    monkeypatch.setattr(workbench, "ATTEMPTS_SHOWN", 2)
    monkeypatch.setattr(shapes, "LONG_PAGE", 1)
    monkeypatch.setattr(gradebook, "PAGE_SIZE", 1)
    lab = issue_one(room)
    for author in (room.ann, room.bob, room.ann, room.bob, room.ann):
        room.submit(author=author)
    room.submit(assignment=lab)
    tom, ann = room.api(room.tom), room.api(room.ann)
    hers = [[5, 3], [1]]
    assert all_pages(tom, f"{V1}/courses/1/submissions?student=ANN&assignment_id=1") == hers
    assert all_pages(ann, f"{V1}/assignments/1/submissions") == hers
    assert all_pages(tom, f"{V1}/courses/1/submissions?verdict=AC") == [[]]
    assert all_pages(ann, f"{V1}/assignments?course_id=1") == [[1], [2]]
    assert all_pages(ann, f"{V1}/assignments?course_id=2") == [[]]
    assert all_pages(tom, f"{V1}/courses/1/gradebook") == [["ann"], ["bob"]]
    assert tom.get(f"{V1}/courses/1/submissions?verdit=AC").status_code == 400


def test_a_source_comes_back_as_plain_text(room):
    text = f"# <script> Привет\n{RIGHT}"
    reply = room.api(room.tom).get(f"{V1}/submissions/{room.submit(text)}/source")
    assert (reply.text, reply.content_type) == (text, "text/plain; charset=utf-8")


def test_a_mark_shows_in_the_gradebook_until_it_is_taken_back(room, judge):
    issue_one(room, title="Unreleased", opens_at=datetime.now(UTC) + DAY)
    room.submit()
    room.judge_all(judge)
    ada, ann = room.api(room.add_person("ada", room.course, Role.ASSISTANT)), room.api(room.ann)
    address = f"{V1}/assignments/1/marks/{room.ann.id}"
    for refused in ({}, {"mark": 80}, {"mark": 101, "reason": "Style"}):
        assert ada.put(address, json=refused).status_code == 400
    assert ada.put(address, json={"mark": 80.5, "reason": "Style"}).status_code == 200

    line, own = (
        ada.get(f"{V1}/courses/1/gradebook").json["items"][0],
        ann.get(f"{V1}/courses/1/marks"),
    )
    assert (line["cells"][0]["points"], line["cells"][0]["overridden"]) == (80.5, True)
    assert line["total"] == own.json["total"]
    assert own.json["total"]["percent"] == 80.5
    assert "Unreleased" not in own.text
    ada.put(address, json={"mark": None})
    assert ann.get(f"{V1}/courses/1/marks").json["cells"][0]["points"] == 100


@pytest.mark.parametrize(
    ("method", "address", "body"),
    [
        ("POST", "/courses/1/assignments", {"problem_ids": [1]}),
        ("PATCH", "/assignments/1", {"points": 1}),
        ("PUT", "/assignments/1/extensions/2", {"extra_attempts": 9}),
        ("PUT", "/assignments/1/marks/2", {"mark": 100, "reason": "Mine"}),
    ],
)
def test_c9_a_well_formed_change_is_only_for_staff_of_a_running_course(room, method, address, body):
    def status(person):
        return room.api(person).open(V1 + address, method=method, json=body).status_code

    assert (status(room.ann), status(room.olga)) == (404, 404)
    assert status(room.tom) in (200, 201)
    with room.db.writing() as session:
        session.get_one(Course, room.course).archived = True
    assert status(room.tom) == 403
