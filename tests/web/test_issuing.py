import re
from datetime import UTC, datetime

import pytest
from classroom import form_fields
from planning import DAY, issue_one, make_group, make_problems
from sqlalchemy import event

from esop.course.issuing.planning import read_plan
from esop.course.issuing.plans import OwnTerms
from esop.course.tables import Assignment, AssignmentKind, Course, Role

NEW = "/courses/1/assignments/new"


def send(client, address, page=None, **fields):
    data = {**form_fields(client.get(page or address)), **fields}
    return client.post(address, data=data, follow_redirects=True)


def words(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.text).split())


def test_c2_a_deadline_typed_in_the_course_s_zone_is_one_instant_for_all(room):
    with room.db.writing() as session:
        session.get_one(Course, room.course).zone = "Europe/Berlin"
    typed = {"opens_at": "01.01.2020", "deadline": "01.07.2090 18:00", "points": "2,5"}
    home = send(room.client(room.tom), NEW, problem="1", **typed)
    assert "1 Jul 2090, 18:00 GMT+2 Points: 2.5" in words(home)
    assert "1 Jul 2090, 16:00 UTC" in words(room.client(room.ann).get("/assignments/2"))
    listed = room.api(room.ann).get("/api/v1/assignments").json["items"]
    assert listed[1]["deadline"] == "2090-07-01T16:00:00Z"
    assert 'value="2090-07-01 18:00"' in room.client(room.tom).get("/assignments/2/terms").text


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("deadline", "03/04/2090", "Deadline: Write a real date"),
        ("max_attempts", "2,5", "Attempts: Give a whole number"),
        ("points", "inf", "Points: Give a number"),
        ("group-1-deadline", "01.01.2020", "A, Deadline: The deadline must come after"),
    ],
)
def test_a_refused_form_names_the_field_and_keeps_all_that_was_typed(room, field, typed, message):
    make_group(room, "A")
    make_problems(room, "Loops")
    rest = {"problem": ["1", "2"], "way": "variants", "title": "<Lab>", "languages": "c"}
    page = send(room.client(room.tom), NEW, **rest, **{field: typed})
    assert page.status_code == 400
    assert message in page.text
    ticked = [f'value="{value}" checked' for value in ("1", "2", "variants", "c")]
    assert all(kept in page.text for kept in [f'value="{typed}"', 'value="&lt;Lab&gt;"', *ticked])


def test_a_form_leaves_alone_the_terms_of_a_group_that_it_did_not_show(room):
    own = OwnTerms(deadline=datetime(2090, 1, 1, tzinfo=UTC), extra_attempts=2)
    lab = issue_one(room, groups={make_group(room, "A"): own})
    send(room.client(room.tom), f"/assignments/{lab}/terms", title="Renamed")
    plan = read_plan(room.db, lab, room.tom).plan
    assert (plan.title, plan.groups) == ("Renamed", {1: own})


def test_a_student_reads_their_attempts_and_the_cost_of_being_late(room):
    deadline = datetime.now(UTC) - 1.5 * DAY
    terms = {"late_days": 3, "late_penalty": 20, "max_attempts": 3, "languages": ("python",)}
    lab = issue_one(room, points=10, deadline=deadline, **terms)
    room.submit(assignment=lab)
    page = room.client(room.ann).get(f"/assignments/{lab}")
    assert "Attempts left 2 of 3" in words(page)
    assert "A submission now is 2 days late. It can earn at most 6 of 10." in words(page)
    assert re.findall(r'<option value="(\w+)"', page.text) == ["python"]


def test_the_front_page_lists_what_is_due_by_deadline_and_no_outside_work(room):
    now = datetime.now(UTC)
    for title, days in [("Later", 2), ("Sooner", 1), ("Missed", -1)]:
        issue_one(room, title=title, deadline=now + days * DAY)
    with room.db.writing() as session:
        kind = AssignmentKind.OUTSIDE
        session.add(Assignment(course_id=1, kind=kind, title="Exam", points=5, opens_at=now - DAY))
    linked = r'href="/assignments/\d+">(\w+)'
    assert re.findall(linked, room.client(room.ann).get("/").text) == ["Sooner", "Later", "Sum"]
    assert "Exam" not in room.client(room.tom).get("/courses/1").text
    assert room.client(room.tom).get("/assignments/5/terms").status_code == 404
    assert "Next steps Add your students" in words(room.client(room.olga).get("/"))


def test_staff_view_the_course_as_a_student_of_a_group_until_they_leave(room):
    now = datetime.now(UTC)
    group = make_group(room, "Early")
    lab = issue_one(room, "Quiz", opens_at=now + DAY, groups={group: OwnTerms(now - DAY)})
    tom = room.client(room.tom)

    def view_as(group):
        return send(tom, "/courses/1/as-student", "/", group=group)

    assert view_as(make_group(room, "Olga's", course=2)).status_code == 404
    assert "You are viewing as a student." in view_as("").text
    assert tom.get(f"/assignments/{lab}").status_code == tom.get(NEW).status_code == 404
    assert "Issue problems" in send(tom, "/as-student/leave", "/").text
    assert "as a student of the group Early" in view_as(group).text
    assert tom.get(f"/assignments/{lab}").status_code == 200


def test_no_page_asks_more_of_the_database_in_a_larger_course(room):
    lab = issue_one(room, "Red", "Green")
    shared = ["/", "/courses/1", f"/assignments/{lab}"]
    staff = [NEW, *(f"/assignments/{lab}/{page}" for page in ("terms", "students", "variants"))]
    visits = [(room.client(room.ann), shared), (room.client(room.tom), shared + staff)]
    queries = []
    engine = room.app.extensions["database"].engine
    event.listen(engine, "before_cursor_execute", lambda *call: queries.append(call[2]))

    def count():
        queries.clear()
        assert {client.get(page).status_code for client, pages in visits for page in pages} == {200}
        return len(queries)

    small = count()
    for name in "xyz":
        group = make_group(room, name, room.add_person(name, room.course, Role.STUDENT))
        room.submit(assignment=issue_one(room, "A", "B", groups={group: OwnTerms(None, None, 1)}))
    assert count() == small


def test_the_course_home_shows_the_two_newest_announcements(room):
    tom = room.client(room.tom)
    for text in ("News one", "News two", "News three"):
        send(tom, "/courses/1/announcements", text=text)
    home = room.client(room.ann).get("/courses/1").text
    assert re.findall(r"News (\w+)", home) == ["three", "two"]


def test_c9_an_unreleased_assignment_is_behind_no_address(room):
    lab = issue_one(room, "Secret", title="Secret", opens_at=datetime.now(UTC) + DAY)
    ann, code = room.client(room.ann), {"source": "print(1)", "language": "python"}
    assert ann.get(f"/assignments/{lab}").status_code == 404
    for door in ("", "/draft", "/runs"):
        assert send(ann, f"/assignments/{lab}{door}", "/", **code).status_code == 404
    assert "Secret" not in ann.get("/").text + ann.get("/courses/1").text


def test_a_penalty_may_be_typed_with_its_percent_sign(room):
    typed = {"deadline": "01.07.2090", "late_days": "3", "late_penalty": "2,5 %"}
    send(room.client(room.tom), NEW, problem="1", **typed)
    assert read_plan(room.db, 2, room.tom).plan.late_penalty == 2.5
