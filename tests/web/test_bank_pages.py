import re
from datetime import UTC, datetime, timedelta
from io import BytesIO

from classroom import RIGHT, SUM, form_fields
from editing import PICTURE, problem_of, send

from esop.course.bank.drafts import Origin

ILLUSTRATED = SUM.replace("Print $a + b$.", "![](<План 1.png>) ![](tests/2.out) ![](gone.png)")
FILES = {"план 1.PNG": PICTURE, "key.png": PICTURE, "solutions/accepted/a.py": RIGHT.encode()}


def post(client, address, fields):
    return client.post(address, data=form_fields(client.get(address)) | fields)


def test_c9_students_get_only_the_shown_pictures_of_a_released_task(room):
    released = room.assign(ILLUSTRATED, FILES)
    later = room.assign(ILLUSTRATED, FILES, opens_at=datetime.now(UTC) + timedelta(days=1))
    ann = room.client(room.ann)
    page = ann.get(f"/assignments/{released}").text
    reply = ann.get(re.search(r'<img src="(/assignments/[^"]+)"', page)[1])
    assert (reply.data, reply.mimetype) == (PICTURE, "image/png")
    problem = problem_of(room, released)
    hidden = ("key.png", "tests/2.out", "passport.toml", "solutions/accepted/a.py")
    for address in (
        *(f"/assignments/{released}/pictures/{path}" for path in hidden),
        f"/assignments/{later}/pictures/План 1.png",
        f"/problems/{problem}/versions/1/files/tests/2.out",
        f"/problems/{problem}/versions/1/zip",
    ):
        assert ann.get(address).status_code == 404, address
    page = room.client(room.tom).get(f"/problems/{problem}").text
    assert "will not see these pictures: tests/2.out, gone.png." in page


def test_a_refused_form_comes_back_with_its_text_and_its_files(room):
    tom = room.client(room.tom)
    fields = {"title": "<b>Mine</b>", "pasted": "1 2", "action": "save"}
    page = post(tom, "/problems/new", {**fields, "attachments": (BytesIO(PICTURE), "a b.png")})
    assert page.status_code == 400
    assert "Line 1 is an input with no answer" in page.text
    assert 'value="&lt;b&gt;Mine&lt;/b&gt;"' in page.text
    assert "\n1 2</textarea>" in page.text
    assert tom.get("/problems/drafts/1/files/a b.png").data == PICTURE


def test_c8_the_page_shows_their_change_and_my_text(room):
    tom, problem = room.client(room.tom), problem_of(room, room.sum)
    address = f"/problems/{problem}/versions/1/edit"
    opened = form_fields(tom.get(address))
    send(room, {"statement": "Their text"}, Origin(problem_id=problem))
    page = tom.post(address, data={**opened, "statement": "My text", "action": "save"})
    assert page.status_code == 409
    assert "<code>Their text</code>" in page.text
    assert "\nMy text</textarea>" in page.text


def test_the_editor_shows_tests_a_page_at_a_time_and_saves_them_all(room):
    tom = room.client(room.tom)
    pasted = "".join(f"{n}\n{n}\n" for n in range(45))
    reply = post(tom, "/problems/new", {"title": "T", "pasted": pasted, "action": "add-tests"})
    page = tom.get(reply.location).text
    assert ('name="test.44.input"' in page, 'name="test.39.input"' in page) == (True, False)
    saved = tom.get(post(tom, reply.location, {"action": "save"}).location).text
    assert "<dt>Tests</dt><dd>45</dd>" in saved
    assert f"/courses/{room.course}/assignments/new?problem=2" in saved


def test_a_bad_zip_is_refused_on_the_banks_page(room):
    page = post(room.client(room.tom), "/problems", {"zip": (BytesIO(b"Rar!"), "sum.rar")})
    assert (page.status_code, "This is not a zip" in page.text) == (400, True)
