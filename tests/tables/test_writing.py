from decimal import Decimal
from io import BytesIO

from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from esop.tables.writing import ENGLISH, RUSSIAN, write_csv
from esop.tables.writing_xlsx import write_xlsx


def csv_row(row, dialect):
    return b"".join(write_csv(row, [], dialect)).decode()


def test_csv_follows_the_locale_of_excel():
    row = ["Ёлкин, Пётр", Decimal("4.50"), Decimal("100.00"), None, 5]
    assert csv_row(row, RUSSIAN) == "\ufeffЁлкин, Пётр;4,5;100;;5\r\n"
    assert csv_row(row, ENGLISH) == '\ufeff"Ёлкин, Пётр",4.5,100,,5\r\n'


def test_c5_text_in_csv_becomes_no_formula_number_or_date():
    row = ["=1+1", " @x", "a,=1", "007", "11-2", "101"]
    assert csv_row(row, RUSSIAN) == ('\ufeff\'=1+1;\' @x;a,\'=1;"=""007""";"=""11-2""";101\r\n')


@settings(max_examples=30)
@given(st.text(st.sampled_from("=+@<>&\"'{}[]/07Ёa😀"), min_size=1, max_size=40))
def test_c5_text_in_a_workbook_stays_text(text):
    content = b"".join(write_xlsx(text, ["a", "b", "c"], [[text, None, Decimal("4.50")]]))
    cells = load_workbook(BytesIO(content)).active[2]
    assert [cell.value for cell in cells] == [text, None, 4.5]
    assert cells[0].data_type == "s"


def test_both_formats_are_sent_long_before_the_last_row_is_read():
    for write in (
        lambda rows: write_csv(["n"], rows, ENGLISH),
        lambda rows: write_xlsx("", ["n"], rows),
    ):
        numbers = iter(range(10**6))
        chunks = write([number] for number in numbers)
        assert all(next(chunks) for _ in range(3))
        assert next(numbers) < 20_000
