import pytest
from hypothesis import given
from hypothesis import strategies as st

from esop.contracts import InputError
from esop.plugins.quiz.sheets.columns import read_students
from esop.plugins.quiz.sheets.reading import open_answers, read_key, read_sheet


def read(answers, key=None, options=""):
    key = key and read_key(open_answers("key.csv", key.encode()))
    table = open_answers("answers.csv", answers.encode(), key)
    vectors = read_sheet(table, key, options).vectors.astype(int).tolist()
    return dict(zip(read_students(table), vectors, strict=True))


def test_an_empty_answer_is_wrong():
    assert read("student,a,b\nAnn,1,\nBob,,\nCy,+,-\n") == {
        "Ann": [1, 0],
        "Bob": [0, 0],
        "Cy": [1, 0],
    }
    assert read("a,b\nA,\n,B\n", "a,b\nA,B\n") == {"1": [1, 0], "2": [0, 1]}


def test_a_teachers_own_columns_are_not_questions():
    text = "Тест 1\n\n№;Фамилия;Имя;Группа;1;2;Итого;Оценка\n1;Иванов;Пётр;1;1;0;1;3\n"
    assert read(text) == {"Иванов Пётр": [1, 0]}


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("3.14", ["3,14", "3.140", "+3.14"], ["3.1", "314", "pi"]),
        ("12345678901234567890", ["12345678901234567890"], ["12345678901234567891"]),
        ("C", ["С", "с", "c", "C)"], ["В", "А", "D"]),
        ("В", ["B", "в"], ["Б", "Г", "A"]),
        ("AC", ["CA", "a, c", "А С"], ["A", "ABC"]),
        ("CAB", ["cab", "C A B"], ["ABC"]),
        ("A|C", ["A", "C"], ["B", "AC"]),
        ("Ёлка", ["елка", "ЁЛКА."], ["ель"]),
        ("да", ["Да", "TRUE"], ["нет"]),
        ("C", ["c"], ["Java", "Python", "Go"]),
        ("face", ["Face"], ["cafe", "head"]),
    ],
)
def test_an_answer_is_compared_as_a_teacher_would(key, right, wrong):
    cells = "".join(f"s{n};{cell}\n" for n, cell in enumerate(right + wrong))
    marked = read("student;q\n" + cells, f"student;q\nkey;{key}\n")
    assert list(marked.values()) == [[1]] * len(right) + [[0]] * len(wrong)


@pytest.mark.parametrize(
    ("answers", "key", "message"),
    [
        ("student,a,b\nAnn,1,0\nBob,1\n", None, "Row 3 is short"),
        ("student,a,b\nAnn,1,0\nBob,1,2\n", None, "Row 3, column “b”: “2” is neither"),
        ("student,a\nAnn,1\nBob,1\n ANN ,0\n", None, "Row 4 repeats the student “ANN” of row 2"),
        ("student,a,b\nAnn,1,1\n,1,0\n", None, "Row 3 names no student"),
        ("a,b\nA,B\nZ,B\n", "a,b\nA,B\n", "Row 3, column “a”: “Z” is not one of the options"),
        ("a,b\nA,B\nБ,B\n", "a,b\nA,B\n", "Row 3, column “a”: “Б” is not one of the options"),
        ("a,b\n1,2\n3,44\n", "a,b\n1,2\n", "Row 3, column “b”: “44” is not one of the options"),
        ("a,b\nA,B\n", "a,c\nA,B\n", "There is no column “c”"),
        ("a,b\nA,B\n", "a\nA\n", "“b” is missing from the other table"),
        ("a,b\nA,B\n", "a,b\nA,\n", "no answer for “b”"),
        ("a,b\nA,B\n", "a,b\nA,B\nB,B\n", "row 3 is a second"),
        ("a,b\n1,0\n0,1\n", "a,b\n1,3\n", "needs no key"),
        ("a,a\n1,0\n", None, "Two columns are named"),
        ("1,0\n1,1\n0,0\n", None, "needs a header"),
    ],
)
def test_a_fault_is_named_with_its_row(answers, key, message):
    with pytest.raises(InputError, match=message):
        read(answers, key)


def test_one_russian_letter_in_a_windows_file_is_read_as_russian():
    text = "q1;q2;q3;q4;q5;q6;q7;q8;q9;q10\nA;B;С;D;A;B;C;D;A;B\n"
    assert read_key(open_answers("key.csv", text.encode("cp1251")))["q3"] == "С"


def test_stated_options_replace_the_usual_ones():
    with pytest.raises(InputError, match="“5” is not one of the options 1 2 3 4"):
        read("a,b\n1,5\n", "a,b\n1,2\n", "1-4")
    assert read("a,b\nA,Z\n", "a,b\nA,B\n", "any") == {"1": [1, 0]}


@given(
    st.sampled_from(["ABCD", "АБВГ", "1234"]),
    st.lists(st.lists(st.integers(0, 3), min_size=4, max_size=4), min_size=1, max_size=6),
    st.permutations(range(4)),
    st.sampled_from(",;\t"),
)
def test_choices_are_right_where_they_are_the_key(options, rows, key, separator):
    def table(rows):
        lines = [["w", "x", "y", "z"], *([options[n] for n in row] for row in rows)]
        return "\n".join(separator.join(line) for line in lines)

    expected = [[int(a == b) for a, b in zip(row, key, strict=True)] for row in rows]
    assert list(read(table(rows).lower(), table([key])).values()) == expected
