"""The pages of a submission, a cell, the appeals and the staff's lists."""

import re

import pytest
from classroom import NOON, SUM, form_fields

from esop.course.people.groups import add_group
from esop.course.review.comments import add_comment
from esop.course.review.marks import Marking, give_mark
from esop.course.tables import Course, Membership, Role

MARKUP = "</textarea><script>alert(1)</script>"


@pytest.fixture
def cell(room, judge):
    """The address of Ann's cell. Her submission 1 fails the hidden test."""
    room.submit("print(3)\n")
    room.judge_all(judge)
    return f"/assignments/{room.sum}/students/{room.ann.id}"


def send(client, address, **fields):
    token = form_fields(client.get("/"))["csrf_token"]
    return client.post(address, data={"csrf_token": token, **fields}, follow_redirects=True)


def listed(page):
    return [int(number) for number in re.findall(r">#(\d+)</a>", page.text)]


def test_c5_what_people_type_stays_text_in_every_page(room, judge):
    eve = room.add_person("eve", room.course, Role.STUDENT, name=MARKUP)
    room.submit("print(0)", eve)
    room.submit(f"print('{MARKUP}')", eve)
    room.judge_all(judge)
    teacher, student = room.client(room.tom), room.client(eve)
    cell = f"/assignments/1/students/{eve.id}"
    pages = [
        send(teacher, "/submissions/2/comments", line="1", text=MARKUP),
        send(student, "/submissions/2/comments", line="1", text=MARKUP),
        send(teacher, f"{cell}/mark", mark=MARKUP, text=MARKUP),
        send(teacher, f"{cell}/mark", mark="5", text=MARKUP),
        send(student, "/assignments/1/appeal", text=MARKUP),
        teacher.get("/courses/1/appeals"),
        send(teacher, f"{cell}/appeals/1", text=MARKUP),
        teacher.get("/courses/1/mark-log"),
        teacher.get("/courses/1/submissions", query_string={"student": MARKUP}),
        teacher.get("/submissions/2/changes"),
    ]
    assert [page.status_code for page in pages] == [200, 200, 400, *[200] * 7]
    for page in pages:
        assert "<script>alert" not in page.text
        assert "&lt;script&gt;alert" in page.text


def test_c9_another_students_work_is_not_found(room, cell):
    comment = add_comment(room.db, 1, room.tom, 1, "For Ann alone", NOON)
    own = room.submit(author=room.bob)
    bob = room.client(room.bob)
    for address in (cell, *(f"/submissions/1{end}" for end in ("", "/changes", "/source"))):
        assert bob.get(address).status_code == 404
    assert send(bob, "/submissions/1/comments", line="1", text="Hi").status_code == 404
    send(bob, f"/submissions/{own}/comments/{comment}", text="Mine")
    send(bob, f"/submissions/{own}/comments/{comment}/delete")
    page = room.client(room.ann).get("/submissions/1").text
    assert "For Ann alone" in page
    assert "Bob" not in page + room.client(room.ann).get(cell).text


def test_s9_a_hidden_test_is_shown_to_the_courses_staff_alone(room, cell):
    assistant = room.client(room.add_person("ivy", room.course, Role.ASSISTANT))
    test = "/submissions/1/tests/2"
    assert test in assistant.get("/submissions/1").text
    assert "730001 40" in assistant.get(test).text
    assert assistant.get(f"{test}/file?answer=1").text.split() == ["730041"]
    assert assistant.get("/submissions/1/tests/3").status_code == 404
    for client in (room.client(room.ann), room.client(room.olga)):
        assert {client.get(test).status_code, client.get(f"{test}/file").status_code} == {404}
        assert test not in client.get("/submissions/1").text


def test_nothing_typed_is_lost_on_a_refusal(room, cell):
    teacher, student = room.client(room.tom), room.client(room.ann)
    for client, address, fields, message in [
        (teacher, f"{cell}/mark", {"mark": "200"}, "from 0 to 100"),
        (teacher, f"{cell}/appeals/7", {}, "withdrawn this appeal"),
        (teacher, "/submissions/1/comments", {"form": "new", "line": "x"}, "lines 1 to 1"),
        (teacher, "/submissions/1/comments/7", {}, "has been deleted"),
        (student, "/submissions/1/comments", {"form": "reply-1", "line": "1"}, "been deleted"),
    ]:
        page = send(client, address, text="A long thought", **fields)
        assert page.status_code == 400
        assert message in page.text
        assert "A long thought</textarea>" in page.text
    with room.db.writing() as session:
        session.get_one(Course, room.course).archived = True
    page = send(student, "/assignments/1/appeal", text="A long thought")
    assert page.status_code == 403
    assert "A long thought</textarea>" in page.text


def test_a_student_sees_the_mark_and_its_reason_until_it_is_taken_back(room, cell):
    teacher, student = room.client(room.tom), room.client(room.ann)
    saved = send(teacher, f"{cell}/mark", mark="20", text="Hard-coded", next="//elsewhere.test")
    assert saved.history[0].location == "/"
    assert "Ann: the mark is saved." in saved.text
    assert "Hard-coded" in student.get("/submissions/1").text
    send(teacher, f"{cell}/mark/take-back", revision=form_fields(teacher.get(cell))["revision"])
    assert "Hard-coded" not in student.get("/submissions/1").text
    assert "Hard-coded" in student.get(cell).text


def test_the_list_of_submissions_is_filtered(room, cell):
    petr = room.add_person("petr", room.course, Role.STUDENT, name="Пётр Ёлкин")
    group = add_group(room.db, room.course, room.tom, "101")
    with room.db.writing() as session:
        session.get_one(Membership, (room.course, room.bob.id)).group_id = group
    room.submit(author=room.bob)
    room.submit(author=petr, assignment=room.assign(SUM))
    for person in (room.tom, room.ann):
        add_comment(room.db, 1, person, 1, "Hm", NOON)
    teacher = room.client(room.tom)
    for query, found in {
        "": [3, 2, 1],
        "assignment=1": [2, 1],
        f"group={group}": [2],
        "student=елкин петр": [3],
        "student=%25": [],
        "only=WA": [1],
        "only=waiting&assignment=1": [2],
        "only=replied": [1],
        f"only=x&assignment=x&before={10**30}": [3, 2, 1],
    }.items():
        assert listed(teacher.get(f"/courses/1/submissions?{query}")) == found, query


def test_the_next_page_keeps_the_filter(room):
    for person in [room.ann] * 26 + [room.bob] * 26:
        room.submit(author=person)
    teacher = room.client(room.tom)
    first = teacher.get("/courses/1/submissions?only=waiting")
    assert listed(first) == list(range(52, 2, -1))
    assert '"/courses/1/submissions?before=3&amp;only=waiting"' in first.text
    assert listed(teacher.get("/courses/1/submissions?before=3&only=waiting")) == [2, 1]


def test_the_log_tells_a_mark_that_was_taken_back_and_the_assignment_links_on(room):
    for marking in (Marking("40", "Copied"), Marking(None)):
        give_mark(room.db, room.sum, room.ann.id, room.tom, marking, NOON)
    tom = room.client(room.tom)
    assert tom.get(f"/courses/{room.course}/mark-log").text.count("Mark taken back") == 1
    assert f'/students/{room.ann.id}"' in tom.get(f"/assignments/{room.sum}/students").text
    assert "Open the problem" in tom.get(f"/assignments/{room.sum}").text
