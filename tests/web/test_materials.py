import re
from io import BytesIO

import pytest
from classroom import Classroom, form_fields
from flask.testing import FlaskClient
from werkzeug.http import parse_options_header
from werkzeug.test import TestResponse

from esop.course.tables import Course, Role

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)
NEW, PAGE = "/courses/1/materials/new", "/courses/1/materials/1"
EDIT, FILE = f"{PAGE}/edit", "/courses/1/materials/files/1"
BOARD = "/courses/1/announcements"


def send(client: FlaskClient, address: str, form: TestResponse | None = None, **typed):
    return client.post(address, data={**form_fields(form or client.get(address)), **typed})


def test_a_page_shows_formulas_pictures_and_links_and_html_stays_text(room: Classroom) -> None:
    text = "$x^2$ ![a](<схема 1.png>) [b](C#.pdf) [c](other.pdf) <script>alert(1)</script>"
    files = [(BytesIO(PNG), "схема 1.png"), (BytesIO(b"%PDF"), "C#.pdf")]
    send(room.client(room.tom), NEW, title="<b>Циклы</b>", text=text, files=files)
    page = room.client(room.ann).get(PAGE).text
    assert "<msup>" in page
    assert f'<img src="{FILE}"' in page
    assert re.search('<a href="/courses/1/materials/files/2"[^>]*>b</a>', page)
    assert "&lt;script&gt;alert" in page
    assert "<b>Циклы" not in page


@pytest.mark.parametrize(
    ("name", "content", "kind", "disposition"),
    [
        ("Лекция №1; итоги.docx", b"PK", "application/octet-stream", "attachment"),
        ("page.html", b"<script>1</script>", "application/octet-stream", "attachment"),
        ("code.js", b"1", "application/octet-stream", "attachment"),
        ("drawing.svg", b"<svg><script/></svg>", "application/octet-stream", "attachment"),
        ("fake.png", b"<html>", "application/octet-stream", "attachment"),
        ("схема.jpg", PNG, "image/png", "inline"),
    ],
)
def test_a_file_keeps_its_name_and_is_never_active(room, name, content, kind, disposition) -> None:
    send(room.client(room.tom), NEW, title="Files", files=(BytesIO(content), name))
    reply = room.client(room.ann).get(FILE)
    assert (reply.data, reply.content_type) == (content, kind)
    sent = parse_options_header(reply.headers["Content-Disposition"])
    assert sent == (disposition, {"filename": name})
    assert reply.headers["X-Content-Type-Options"] == "nosniff"


def test_a_file_larger_than_an_ordinary_request_is_taken(room: Classroom) -> None:
    tom = room.client(room.tom)
    send(tom, NEW, title="Slides", files=(BytesIO(bytes(3 << 20)), "slides.pptx"))
    assert len(tom.get(FILE).data) == 3 << 20


def test_c2_a_release_time_is_typed_in_the_courses_zone(room: Classroom) -> None:
    with room.db.writing() as session:
        session.get_one(Course, room.course).zone = "Europe/Moscow"
    tom = room.client(room.tom)
    send(tom, NEW, title="Exam", release_at="2099-01-10T09:00")
    assert 'datetime="2099-01-10T06:00:00+00:00"' in tom.get(PAGE).text
    assert 'value="2099-01-10T09:00' in tom.get(EDIT).text
    assert room.client(room.ann).get(PAGE).status_code == 404


@pytest.mark.parametrize(
    "fault", [{"title": " "}, {"release_at": "0001-01-01T00:00"}, {"release_at": "soon"}]
)
def test_a_refused_page_comes_back_with_its_text(room: Classroom, fault: dict[str, str]) -> None:
    reply = send(room.client(room.tom), NEW, **{"title": "Loops", "text": "An hour's", **fault})
    assert reply.status_code == 400
    assert "An hour&#39;s" in reply.text


def test_c8_the_second_teacher_is_told_and_has_both_texts(room: Classroom) -> None:
    tom, tim = room.client(room.tom), room.client(room.add_person("tim", 1, Role.TEACHER))
    send(tom, NEW, title="Loops")
    opened = tim.get(EDIT)
    send(tom, EDIT, title="Loops", text="From Tom")
    told = send(tim, EDIT, opened, title="Loops", text="From Tim")
    assert told.status_code == 409
    assert re.findall(r"<textarea[^>]*>\n([^<]*)", told.text) == ["From Tom", "From Tim"]
    assert send(tim, EDIT, told, title="Loops", text="From both").status_code == 303
    assert "From both" in tom.get(PAGE).text


def test_the_text_of_a_page_deleted_meanwhile_is_handed_back(room: Classroom) -> None:
    tom = room.client(room.tom)
    send(tom, NEW, title="Loops")
    opened = tom.get(EDIT)
    send(tom, f"{PAGE}/delete", opened)
    told = send(tom, EDIT, opened, title="Loops", text="Still here")
    assert "Still here" in told.text
    assert f'action="{NEW}"' in told.text


def test_an_announcement_reaches_students_and_a_stale_edit_keeps_both_texts(room) -> None:
    tom = room.client(room.tom)
    send(tom, BOARD, text="Room **5**")
    assert "Room <strong>5</strong>" in room.client(room.ann).get(BOARD).text
    opened = tom.get(f"{BOARD}/1")
    send(tom, f"{BOARD}/1", text="Room 6")
    told = send(tom, f"{BOARD}/1", opened, text="Room 7")
    assert re.findall(r"<textarea[^>]*>\n([^<]*)", told.text) == ["Room 6", "Room 7"]
