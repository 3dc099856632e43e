"""Cases J1, J2 and J7, and passports with mistakes."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging import submit, write_files

from esop.contracts import InputError
from esop.passport import Passport, Test, parse_passport, read_passport
from esop.passport.parse import KEYS

TITLE = 'title = "Сумма"\n'
TEST = '[[tests]]\ninput = "1 2"\noutput = "3"\n'


def from_files(files):
    encoded = {name: t if isinstance(t, bytes) else t.encode() for name, t in files.items()}
    return parse_passport(encoded, "folder")


def test_a_title_and_one_test_are_enough():
    assert from_files({"passport.toml": TITLE + TEST}) == Passport(
        code="folder", title="Сумма", tests=(Test("1", b"1 2\n", b"3"),)
    )


def test_every_key_is_read():
    passport = from_files({"check.py": "pass", "passport.toml": TITLE + r"""
        code = "sum"
        statement = '$a \le b$'
        checker = "Check.py"
        tolerance = 1e-3
        time_limit = "2,0"
        memory_limit = 64
        points = 10
        input_file = "in.txt"
        output_file = "out.txt"
        samples = ["first"]
        [flags]
        c = ["-ansi"]
        cpp = "-O1 -Wall"
        [[tests]]
        name = "first"
        output = 3
    """})  # fmt: skip
    assert passport == Passport(
        *("sum", "Сумма", (Test("first", b"", b"3", sample=True),), r"$a \le b$"),
        *("check.py", {"check.py": b"pass"}, 1e-3, 2, 64, 10, "in.txt", "out.txt"),
        flags={"c": ("-ansi",), "cpp": ("-O1", "-Wall")},
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"])
def test_j1_files_saved_by_windows_give_the_same_passport(encoding):
    files = {"passport.toml": TITLE, "tests/1.in": "1 2\n", "tests/1.out": "Да\n3\n"}
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    assert from_files(saved) == from_files(files)


def test_j2_the_program_sees_plain_line_ends(judge):
    passport = from_files({"passport.toml": TITLE, "tests/1.in": "abc\r\n", "tests/1.out": "4"})
    program = "import sys; print(len(sys.stdin.buffer.readline()))"
    assert submit(judge, "a.py", program, passport).verdict == "AC"


@given(st.permutations(range(1, 13)))
def test_j7_tests_are_in_natural_order(numbers):
    files = {f"tests/{n}.{kind}": "1" for n in numbers for kind in ("in", "out")}
    names = [test.name for test in from_files({"passport.toml": TITLE + TEST, **files}).tests]
    assert names == ["inline-1", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"]


def test_letter_case_and_litter_do_not_matter(tmp_path):
    files = {"Passport.TOML": 'Title = "T"\nChecker = "Unordered_Lines"', "Statement.MD": "Add."}
    files |= {"Tests/A.IN": "1", "Tests/a.Out": "2", "Tests/Thumbs.db": "", "Tests/.DS_Store": ""}
    files |= {"Tests/Makefile": "", "Tests/gen.py": "", "Tests/README.txt": ""}
    assert read_passport(write_files(tmp_path / "p", files)) == Passport(
        "p", "T", (Test("A", b"1", b"2"),), "Add.", "unordered-lines"
    )


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        (
            TITLE + "time_limt = 2\n" + TEST,
            {},
            "“time_limt” is unknown. Did you mean “time_limit”?",
        ),
        (
            TITLE + "time_limit = -1\n" + TEST,
            {},
            "“time_limit” is -1, but it must be a number from",
        ),
        (TITLE + "memory_limit = nan\n" + TEST, {}, "“memory_limit” is nan"),
        (TITLE + "time_limit = 1,5\n" + TEST, {}, "at line 2, column 15"),
        (TITLE + TEST + "time_limit = 2", {}, "Move “time_limit” above"),
        (
            TITLE + '[[tests]]\ninput = "1"',
            {},
            "passport.toml, [[tests]] 1: The test has no answer",
        ),
        (TITLE + "[[tests]]\noutput = 3.10", {}, "“output” must be text"),
        (TITLE + "[tests]\noutput = 3", {}, "in double brackets"),
        (TITLE + 'statement = "$\\frac12$"\n' + TEST, {}, "Use single quotes"),
        (TITLE + 'checker = "check.py"\n' + TEST, {}, "check.py is missing"),
        (TITLE + 'output_file = "../a"\n' + TEST, {}, "must be a plain file name"),
        (TITLE + 'samples = ["2"]\n' + TEST, {}, "samples: “2” is unknown"),
        (TITLE + TEST * 1001, {}, "There are 1001 tests; the limit is 1000."),
        (TEST, {}, "no title"),
        (TITLE, {}, "There is no test"),
        (TITLE, {"tests/7.in": "1"}, "tests/7.in: The test has no answer. Add tests/7.out."),
        (TITLE, {"tests/7.out": "1"}, "The answer has no input"),
        (TITLE + TEST, {"tests/7.in.txt": "1"}, "tests/7.in.txt: Tests must be named"),
        (TITLE + TEST, {"solutions/acepted/a.py": "1"}, "Did you mean “accepted”?"),
    ],
    ids=range(19),
)
def test_a_mistake_is_named(settings, files, message):
    with pytest.raises(InputError) as refusal:
        from_files({"passport.toml": settings, **files})
    assert message in str(refusal.value)


def test_a_file_past_the_limit_is_refused_before_it_is_read(tmp_path):
    write_files(tmp_path, {"passport.toml": TITLE, "tests/1.out": "1"})
    with (tmp_path / "tests/1.in").open("wb") as file:
        file.truncate(100 << 30)
    with pytest.raises(InputError, match=r"1\.in: A file may be 64 MiB at most"):
        read_passport(tmp_path)


VALUES = st.recursive(st.integers() | st.floats(0, 9) | st.booleans() | st.text("a. "), st.lists)


@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=3))
def test_any_value_of_any_key_gives_a_passport_or_a_message(values):
    lines = [f"{key} = {json.dumps(value)}" for key, value in {"title": "T", **values}.items()]
    files = {"passport.toml": "\n".join(lines), "tests/1.in": "", "tests/1.out": ""}
    try:
        assert from_files(files).tests[-1].name == "1"
    except InputError as error:
        assert error.place.startswith("passport.toml")
