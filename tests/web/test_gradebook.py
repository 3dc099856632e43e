import csv
import re
from datetime import date
from decimal import Decimal
from io import BytesIO

from classroom import NOON, form_fields
from hypothesis import example, given, settings
from hypothesis import strategies as st
from marking import add_exam, add_student, mark
from openpyxl import load_workbook

from esop.course.gradebook.entering import read_sheet
from esop.course.gradebook.scales import TWO_TO_FIVE, set_scale
from esop.course.gradebook.weights import read_layout, set_weights
from esop.course.results import Cause, Change, set_mark

GRID = "/courses/1/gradebook"


def post(client, page, address=None, **typed):
    return client.post(address or page, data={**form_fields(client.get(page)), **typed})


def workbook(client):
    return load_workbook(BytesIO(client.get(f"{GRID}/export").data)).active


def csv_rows(client, locale, separator):
    text = client.get(f"{GRID}/export?format=csv-{locale}").data.decode("utf-8-sig")
    return list(csv.reader(text.splitlines(), delimiter=separator))


def test_c6_the_grid_the_students_page_and_every_export_agree(room):
    exam = add_exam(room)
    set_scale(room.db, room.course, room.tom, TWO_TO_FIVE)
    tom, ann = room.client(room.tom), room.client(room.ann)

    def shown(points, weight):
        with room.db.writing() as session:
            set_mark(session, exam, room.ann.id, points, Change(room.tom.id, NOON, Cause.MARK))
        set_weights(room.db, room.course, room.tom, {room.sum: Decimal(weight) / 100})
        pages = (tom.get(GRID), ann.get("/courses/1/marks"))
        figures = [re.search(r"([\d.]+)% <b>(\d)", page.text).groups() for page in pages]
        figures += [csv_rows(tom, "en", ",")[1][-2:], csv_rows(tom, "ru", ";")[1][-2:]]
        figures.append([cell.value for cell in workbook(tom)[2][-2:]])
        return {(float(str(percent).replace(",", ".")), int(grade)) for percent, grade in figures}

    @settings(max_examples=12)
    @given(st.floats(0, 100), st.integers(0, 30))
    @example(74.945, 0)
    def agree(points, weight):
        assert len(shown(points, weight)) == 1

    assert shown(89.96, 0) == {(90, 5)}
    assert shown(89.94, 0) == {(89.9, 4)}
    agree()


def test_c5_names_stay_text_in_pages_and_exports(room):
    name = "=1+1<script>"
    exam, eve = add_exam(room, name), add_student(room, "eve", name, name)
    mark(room, exam, eve, "1")
    tom = room.client(room.tom)
    post(tom, "/courses/1/grading", "/courses/1/grading/scale", grade=name, percent="0")
    for address in (GRID, f"{GRID}/students/{eve.id}", f"/columns/{exam}", "/courses/1/grading"):
        text = tom.get(address).text
        assert "=1+1&lt;script&gt;" in text
        assert "<script>" not in text
    assert csv_rows(tom, "ru", ";")[1][:2] == [f"'{name}"] * 2
    assert [(cell.value, cell.data_type) for cell in workbook(tom)[2][:2]] == [(name, "s")] * 2


def test_c9_a_student_reaches_no_other_students_marks(room):
    exam = add_exam(room)
    mark(room, exam, room.ann, "87.65")
    assert "87.65" in room.client(room.ann).get("/courses/1/marks").text
    bob = room.client(room.bob)
    assert "87.65" not in bob.get(f"/courses/1/marks?account_id={room.ann.id}").text
    for address in (GRID, f"{GRID}/export", f"{GRID}/students/{room.ann.id}", f"/columns/{exam}"):
        assert bob.get(address).status_code == 404


def test_polling_sends_the_grid_only_when_it_has_changed(room):
    tom = room.client(room.tom)
    known = {"If-None-Match": tom.get(f"{GRID}/table").headers["ETag"]}
    assert tom.get(f"{GRID}/table", headers=known).status_code == 304
    room.submit()
    assert 'class="waiting"' in tom.get(f"{GRID}/table", headers=known).text


def test_a_mistyped_mark_comes_back_and_the_rest_are_saved(room):
    exam = add_exam(room, points=5)
    typed = {f"mark_{room.ann.id}": "4,5", f"mark_{room.bob.id}": "45", "reason": "Oral"}
    reply = post(room.client(room.tom), f"/columns/{exam}", **typed)
    assert reply.status_code == 400
    assert 'value="45"' in reply.text
    assert 'value="Oral"' in reply.text
    assert [slot.mark for slot in read_sheet(room.db, exam, room.tom).slots] == [4.5, None]


def test_an_import_saves_nothing_and_keeps_its_file_while_a_column_is_chosen(room):
    exam, tom = add_exam(room), room.client(room.tom)
    address, file = f"/columns/{exam}/import", (BytesIO(b"Name,A,B\nAnn,1,77\n"), "a.csv")
    asked = post(tom, address, file=file)
    assert "Choose one." in asked.text
    assert 'value="77"' in tom.post(address, data={**form_fields(asked), "position": 2}).text
    assert read_sheet(room.db, exam, room.tom).slots[0].mark is None


def test_refused_settings_keep_what_was_typed_and_right_ones_are_saved(room):
    tom, page = room.client(room.tom), "/courses/1/grading"
    for address, wrong, right in (
        (f"{page}/scale", {"grade": "Pass", "percent": "50"}, {"percent": "0%"}),
        (f"{page}/weights", {"weight_1": "heavy"}, {"weight_1": "0,5"}),
        (f"{page}/checkpoints", {"title": "First"}, {"last_day": "2020-10-01"}),
        ("/courses/1/columns/new", {"title": "Exam", "points": "ten"}, {"points": "10"}),
    ):
        usual = {"weight": "1", "day": "2020-10-01"}
        reply = post(tom, page, address, **usual | wrong)
        assert reply.status_code == 400
        assert all(f'value="{text}"' in reply.text for text in wrong.values())
        assert post(tom, page, address, **usual | wrong | right).status_code == 303
    layout = read_layout(room.db, room.course, room.tom)
    assert [(each.title, each.weight) for each in layout.columns] == [("Sum", 0.5), ("Exam", 1)]
    assert (layout.scale[0].grade, layout.checkpoints[0].last_day) == ("Pass", date(2020, 10, 1))
