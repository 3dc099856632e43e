from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from esop.contracts import InputError
from esop.course.accounts import checked_login
from esop.course.people.names import make_login
from esop.course.people.roster_reading import Entry, read_roster, write_roster


def read(text):
    return read_roster("roster.csv", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "Иванов Пётр\nКим Ольга",
        "1. Иванов Пётр;\n2. Ким Ольга",
        "• Иванов Пётр\n\n• Ким Ольга",
        "Иванов Пётр, Ким Ольга",
        "Иванов;Пётр\nКим;Ольга",
        "Факультет математики\nИванов Пётр\nКим Ольга\nИтого: 2",
        "# Exported: 2026-09-01\nИванов Пётр\nКим Ольга",
        "№;Имя;Фамилия\n1;Пётр;Иванов\n2;Ольга;Ким",
    ],
)
def test_names_alone_are_read_however_they_are_listed(text):
    assert read(text).entries == [Entry("Иванов Пётр"), Entry("Ким Ольга")]


@pytest.mark.parametrize(
    "text",
    [
        "Иванов Пётр ИВТ-21\nКим Ольга (ИВТ-22)",
        "Иванов Пётр\tИВТ-21\nКим Ольга\tИВТ-22",
        "ИВТ-21\nИванов Пётр\nИВТ-22:\nКим Ольга",
        "Группа ИВТ-21\nФИО\nИванов Пётр\nГруппа ИВТ-22\nФИО\nКим Ольга",
    ],
)
def test_a_group_may_stand_beside_a_name_or_above_it(text):
    assert read(text).entries == [
        Entry("Иванов Пётр", group="ИВТ-21"),
        Entry("Ким Ольга", group="ИВТ-22"),
    ]


def test_a_workbook_may_have_a_sheet_for_each_group():
    book, file = Workbook(), BytesIO()
    for title, name in (("A1", "Ann Lee"), ("B2", "Bo Wu")):
        sheet = book.create_sheet(title)
        sheet.append(["Name"])
        sheet.append([name])
    book.save(file)
    assert read_roster("a.xlsx", file.getvalue()).entries == [
        Entry("Ann Lee", group="A1"),
        Entry("Bo Wu", group="B2"),
    ]


def test_what_is_left_out_is_listed():
    roster = read("Spring term\nName,Phone\nAnn Lee,555\nTotal: 1")
    assert [row.number for row in roster.skipped_rows] == [1, 4]
    assert roster.skipped_columns == ["Phone"]


@pytest.mark.parametrize(
    ("text", "cause"), [("Name,Group", "No students"), ("Name" + "\nA B" * 5001, "5000 students")]
)
def test_an_empty_or_endless_roster_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_russian_names_give_readable_logins():
    assert make_login("Щукин Юрий Яковлевич", ()) == "shchukin.yy"
    assert make_login("Иванов П.С.", {"ivanov.ps"}) == "ivanov.ps2"


@given(st.text(max_size=150))
def test_any_name_gives_a_valid_login(name):
    login = make_login(name, {"student"})
    assert checked_login(login) == login != "student"


@given(
    st.lists(
        st.builds(
            Entry,
            st.sampled_from(["Ким Ольга", "O'Neil, Mary", 'Jo "J" Li; Jr.']),
            st.sampled_from(["", "kim.o"]),
            st.sampled_from(["", "ИВТ-21", "7"]),
            st.sampled_from(["", "0012", "21/345"]),
        ),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(
        [
            ("Full name", "Login", "Group", "Student ID"),
            ("ФИО", "Логин", "Группа", "Номер студента"),
        ]
    ),
)
def test_the_list_offered_for_correction_reads_back_the_same(entries, header):
    assert read(write_roster(entries, header)).entries == entries
