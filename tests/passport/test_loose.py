import pytest

from esop.contracts import InputError
from esop.passport.loose import read_loose_files, read_pasted


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n3\n10 20\n30",
        "\ufeff1\xa02\r\n3\r\n\r\n10 20\r\n30\r\n\r\n",
        "1 2 \n3 \n10 20\n30",
        "Ввод\tВывод\t\n1 2\t3\t\n10 20\t30\t\n",
        "1 2\t3\n\t\n10 20\t30\n",
    ],
)
def test_pasted_lines_alternate_between_input_and_answer(text):
    tests = [(test.input, test.output) for test in read_pasted(text)]
    assert tests == [(b"1 2\n", b"3\n"), (b"10 20\n", b"30\n")]


def test_a_spreadsheets_cell_may_hold_several_lines():
    assert read_pasted('"2\n1 2"\t3\n')[0].input == b"2\n1 2\n"


def test_a_third_column_is_not_guessed_at():
    with pytest.raises(InputError, match="just two columns"):
        read_pasted("1\t1 2\t3\n2\t10 20\t30\n")


def test_a_line_without_its_pair_is_named():
    with pytest.raises(InputError, match="Line 4 is an input with no answer"):
        read_pasted("1 2\n3\n\n10 20")


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("{}.in", "{}.out"),
        ("set/input{}.txt", "set/OUTPUT{}.TXT"),
        ("{}", "{}.a"),
        ("input/{}.txt", "output/{}.txt"),
        ("ввод {}.txt", "ответ {}.txt"),
    ],
)
def test_files_pair_up_by_any_usual_names(given, answer):
    files = {given.format(n): b"in %d\r\n" % n for n in (2, 10)}
    files |= {answer.format(n): b"out %d" % n for n in (2, 10)}
    tests, others = read_loose_files(files)
    assert [(t.name, t.input, t.output) for t in tests] == [
        ("2", b"in 2\n", b"out 2"),
        ("10", b"in 10\n", b"out 10"),
    ]
    assert others == []


def test_an_answer_without_its_input_is_refused():
    with pytest.raises(InputError, match=r"2\.out: This answer has no input"):
        read_loose_files({"1.in": b"", "1.out": b"", "2.out": b""})
