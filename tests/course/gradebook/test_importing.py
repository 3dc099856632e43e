import pytest
from classroom import NOON
from marking import add_exam, add_student, mark

from esop.contracts import InputError
from esop.course.gradebook.exports import export_gradebook
from esop.course.gradebook.importing import Upload, preview_import
from esop.tables.writing import RUSSIAN, write_csv
from esop.tables.writing_xlsx import write_xlsx


@pytest.fixture
def exam(room):
    add_student(room, "ivanov", "Иванов Пётр Сергеевич", "11-1", number="007")
    add_student(room, "ivanov2", "Иванов Пётр Сергеевич", "11-2", number="008")
    add_student(room, "orlova", "Орлова Анна Ильинична", "11-2", number="009")
    return add_exam(room)


def preview(room, exam, text, encoding="utf-8", **choices):
    return preview_import(room.db, exam, room.tom, Upload("a", text.encode(encoding), **choices))


def proposed(preview):
    return {slot.student.login: slot.text for slot in preview.slots}


def test_tables_as_teachers_keep_them_give_the_same_marks(room, exam):
    for text, encoding in (
        ("login,mark\nIVANOV,4.5\norlova,5\n", "utf-8"),
        ("student_id,Exam,Lab\n7,4.5,1\n9,5.0,1\n", "utf-16"),
        ("ivanov\t4,5\norlova\t5\n", "utf-8-sig"),
        (
            "Студенты;;;\r\n\r\n№;Ф.И.О.;Группа;Оценка\r\n"
            "1;Иванов П.С.;11-1;4,5\r\n2;анна орлова;;5\r\n",
            "cp1251",
        ),
    ):
        found = preview(room, exam, text, encoding)
        assert (proposed(found), found.skipped) == ({"ivanov": "4.5", "orlova": "5"}, []), text


def test_doubtful_rows_are_named_and_never_guessed(room, exam):
    rows = "Иванов Пётр,,3\nNobody,,4\nAnn,bob,5\nBob,,1\nBob,,2\nОрлова Анна,,н/я\nAnn,,\n"
    found = preview(room, exam, "Name,Login,Mark\n" + rows)
    assert [(each.row, each.fault.render()[:12]) for each in found.skipped] == [
        (2, "Several stud"),
        (3, "Nobody in th"),
        (4, "The name, lo"),
        (5, "This student"),
        (6, "This student"),
    ]
    assert (proposed(found), found.slots[0].row, found.blank) == ({"orlova": None}, 7, 1)


def test_a_login_outweighs_a_misspelt_name_but_not_a_strangers(room, exam):
    found = preview(room, exam, "Name,Login,Mark\nАрлова Анна,orlova,5\nСидоров,ivanov,2\n")
    assert (proposed(found), found.slots[0].alias) == ({"orlova": "5"}, "Арлова Анна")
    assert [each.row for each in found.skipped] == [3]


def test_the_teacher_chooses_among_several_columns(room, exam):
    text = "Name,Theory,Practice\nAnn,1,2\n"
    assert preview(room, exam, text).position is None
    assert proposed(preview(room, exam, text, position=2)) == {"ann": "2"}


def test_a_table_without_students_or_marks_is_refused(room, exam):
    for text, cause in (("Name,Mark\nZed,1\n", "No student"), ("Name\nAnn\n", "no marks")):
        with pytest.raises(InputError, match=cause):
            preview(room, exam, text)


def test_an_export_imports_back_unchanged(room, exam):
    mark(room, exam, room.ann, "4.25")
    mark(room, exam, add_student(room, "bond", "=Bond", "11-2", number="0070"), "7")
    table = export_gradebook(room.db, room.course, room.tom, NOON)
    rows = list(table.rows)
    for chunks in (write_xlsx("", table.header, rows), write_csv(table.header, rows, RUSSIAN)):
        found = preview_import(room.db, exam, room.tom, Upload("a", b"".join(chunks)))
        assert (found.unchanged, found.slots, found.skipped) == (2, [], [])
