from classroom import NOON, RIGHT, form_fields
from revising import FIXED, MISTYPED, SAMPLE, SIXTY, passport, revise, start

from esop.course.gradebook.grid import read_grid
from esop.course.gradebook.students import EVERYONE
from esop.course.rejudging import previews
from esop.course.rejudging.deciding import apply_rejudge, undo_rejudge
from esop.course.review.marks import Marking, give_mark
from esop.course.tables import Role
from esop.tables import read_sheets


def changed_task(room, judge):
    task = room.assign(passport(SAMPLE, MISTYPED))
    room.submit(RIGHT, room.ann, task)
    room.submit(SIXTY, room.bob, task)
    room.judge_all(judge)
    revise(room, task, passport(SAMPLE, FIXED))
    return task


def test_the_progress_is_polled_until_the_preview_is_ready_and_that_is_paged(
    room, judge, monkeypatch
):
    monkeypatch.setattr(previews, "PAGE_SIZE", 1)
    client, address = room.client(room.tom), f"/rejudges/{start(room, changed_task(room, judge))}"
    assert "0 of 2" in client.get(address).text
    assert "HX-Refresh" not in client.get(f"{address}/progress").headers
    room.judge_all(judge)
    assert client.get(f"{address}/progress").headers["HX-Refresh"] == "true"
    pages = [client.get(f"{address}?page={number}").text for number in (1, 2)]
    found = [[word in page for word in ("Bob", "Ann", "Next page")] for page in pages]
    assert found == [[True, False, True], [False, True, False]]


def test_an_overtaken_rejudge_is_refused_and_offers_to_start_anew(room, judge):
    task = changed_task(room, judge)
    client, address = room.client(room.tom), f"/rejudges/{start(room, task)}"
    room.judge_all(judge)
    fields = form_fields(client.get(address))
    revise(room, task, passport(SAMPLE, MISTYPED))
    refused = client.post(f"{address}/apply", data=fields)
    assert (refused.status_code, "Start anew" in refused.text) == (400, True)

    anew = f"/courses/{room.course}/assignments/{task}/rejudges"
    page = client.post(anew, data=fields, follow_redirects=True).text
    assert "There is nothing to rejudge" in page
    assert "Cancelled" in page


def test_a_student_is_told_that_their_submission_keeps_its_points(room, judge):
    rejudge = start(room, changed_task(room, judge))
    room.judge_all(judge)
    apply_rejudge(room.db, rejudge, room.tom, NOON, never_lower=True)
    assert "still earns the 100%" in room.client(room.bob).get("/submissions/2").text
    assert "still earns" not in room.client(room.ann).get("/submissions/1").text


def test_c3_the_gradebook_and_its_exports_follow_a_rejudge_and_its_undoing(room, judge):
    cat = room.add_person("cat", room.course, Role.STUDENT)
    task = changed_task(room, judge)
    give_mark(room.db, task, cat.id, room.tom, Marking("77", "Defended", 0), NOON)
    client, address = room.client(room.tom), f"/courses/{room.course}/gradebook"

    def shown():
        """The last assignment's points for Ann, Bob and Cat: in the grid, then in each export."""
        grid = read_grid(room.db, room.course, room.tom, NOON, EVERYONE, 1)
        views = [[str(int(line.cells[-1].points)) for line in grid.lines]]
        for kind in ("csv-en", "csv-ru", "xlsx"):
            content = client.get(f"{address}/export?format={kind}").data
            [rows] = read_sheets(f"marks.{kind.partition('-')[0]}", content).values()
            column = max(n for n, title in enumerate(rows[0].cells) if title.startswith("Sum"))
            views.append([row.cells[column] for row in rows[1:]])
        return views

    rejudge = start(room, task)
    room.judge_all(judge)
    assert shown() == [["50", "100", "77"]] * 4
    apply_rejudge(room.db, rejudge, room.tom, NOON)
    assert shown() == [["100", "50", "77"]] * 4
    undo_rejudge(room.db, rejudge, room.tom, NOON)
    assert shown() == [["50", "100", "77"]] * 4
