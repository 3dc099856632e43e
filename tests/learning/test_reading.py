import math
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from esop.contracts import InputError
from esop.learning import fit_encoder, make_table, open_table, read_target


def table_of(text, expected=("mark",), encoding="utf-8"):
    return open_table("t.csv", text.encode(encoding), expected)


@pytest.mark.parametrize(
    "text",
    [
        "name,size,mark\nAnn,1200.5,4\nBob,7,\nEve,-0.25,3.5\n",
        "Оценки за год\n\nname;size;MARK\nAnn;1 200,5;4\n\nBob;7;н/а\nEve;−0,25;3,5\n;;\n",
        'mark,size,name,\n4,"1,200.5",Ann,\nN/A,7,Bob,\n3.5,-.25,Eve,\nTotal,1207.25,,\n',
        "name;size;mark\nAnn;1.200,5;4\nname;size;mark\nBob;7;-\nEve;-0,25;3,5\n\nSigned by me\n",
        "name,size,mark\n,KiB,points\nAnn,1200.5,4\nBob,７,\nEve,-0.25,3.5\n",
        "Course:\tC\t2026\nname\tsize\tmark\nAnn\t1.2005e3\t4\nBob\t7\tabsent\nEve\t-0.25\t3.5\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = table_of(text)
    assert table.column("Name").cells() == ["Ann", "Bob", "Eve"]
    assert table.numbers("size").tolist() == [1200.5, 7, -0.25]
    np.testing.assert_equal(table.numbers("mark"), [4, math.nan, 3.5])


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_numbers_survive_any_locale(cents, marks):
    spell = str.maketrans(",.", marks)
    table = make_table({"x": [f"{each / 100:,.2f}".translate(spell) for each in cents]})
    assert table.numbers("x").tolist() == [each / 100 for each in cents]


def test_the_sheet_with_the_wanted_columns_is_taken():
    book, file = Workbook(), BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for cells in ["share", "mark"], [0.5, 4]:
        sheet.append(cells)
    sheet["A2"].number_format = "0%"
    book.save(file)
    assert open_table("t.xlsx", file.getvalue(), ["mark"]).numbers("share").tolist() == [0.5]


def test_a_table_for_learning_may_be_longer_than_a_roster():
    assert len(table_of("a,mark\n" + "1,2\n" * 30_000)) == 30_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,grade\n1,2\n", "no column “mark”. The table has: a, grade"),
        ("a,mark\n", "a header but no rows"),
        ("a,mark\n1,2\n2,3\n", "Too few rows to learn from: “mark” is filled in 2"),
        ("a,mark,mark\n1,2,3\n", "Two columns are named “mark”"),
        ("a,mark\n1,2\n1,3\n\n2,4o\n", "Row 5, column “mark”: “4o” is not a number"),
        ("a,mark\n1,good\n2,bad\n", "must hold numbers, but holds words such as “good”"),
        ("a;mark\n1;1,500\n2;900\n", "the comma of 1,500 may mark thousands or a fraction"),
        ("a,mark\n1,2\n2,3,5\n", "Row 3 has more cells than the header"),
    ],
)
def test_a_table_that_cannot_be_learned_from_says_why(text, message):
    with pytest.raises(InputError, match=f"t.csv: .*{message}"):
        read_target(table_of(text), "mark")


PUPILS = {
    "ID": range(101, 109),
    "name": list("abcdefgh"),
    "year": [2026] * 8,
    "blank": [None] * 8,
    "town": ["Ufa", "Kazan"] * 4,
    "hours": [1, 3, 1, 3, 1, 3, "н/а", None],
}


def test_columns_that_tell_nothing_are_skipped():
    encoder = fit_encoder(make_table(PUPILS))
    assert encoder.names == ["hours", "town"]
    assert encoder.skipped == ("blank", "ID", "name", "year")


def test_new_rows_are_matched_by_name_and_what_is_unknown_counts_as_average():
    new = make_table({"TOWN": ["UFA", "Omsk"], "extra": [1, 2], "Hours": ["3,0", None]})
    assert fit_encoder(make_table(PUPILS)).encode(new).tolist() == [[1, -0.5, 0.5], [0, 0, 0]]


@pytest.mark.parametrize("name", ["Date", "submitted_at", "Дата сдачи", "Сдано"])
def test_dates_saved_as_serial_numbers_are_no_input(name):
    days = [45540 + day * 1.5 for day in range(8)]
    encoder = fit_encoder(make_table({name: days, "volume": days, "days to date": range(8)}))
    assert (encoder.names, encoder.skipped) == (["days to date", "volume"], (name,))


@pytest.mark.parametrize("learned", [["20%", "60%"], ["20", "60"], ["20", "60%"]])
@pytest.mark.parametrize("new", [["80%", "0%"], ["80", "0"], ["80", "0%"]])
def test_a_percent_sign_may_come_or_go_between_tables(learned, new):
    encoder = fit_encoder(make_table({"tests": learned}))
    assert encoder.encode(make_table({"tests": new}))[:, 0] == pytest.approx([2, -2])


def test_letter_case_may_tell_two_columns_apart():
    table = make_table({"n1": [1, 3], "N1": [30, 10]})
    encoder = fit_encoder(table)
    assert encoder.encode(table)[:, encoder.place("n1")].tolist() == [-1, 1]
    assert encoder.encode(table)[:, encoder.place("N1")].tolist() == [1, -1]


def test_a_missing_input_and_a_table_of_no_inputs_are_refused():
    with pytest.raises(InputError, match="no column “town”"):
        fit_encoder(make_table(PUPILS)).encode(make_table({"hours": [1]}))
    with pytest.raises(InputError, match="No column to learn from"):
        fit_encoder(make_table(PUPILS).without("town", "hours"))
