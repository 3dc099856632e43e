"""Cases J3 to J6, and what each checker lets pass."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esop.judge.registry import find_checker

NAMES = ["exact", "tokens", "lines", "unordered-lines", "floats", "numbers"]


def check(name, expected, printed, tolerance=1e-6):
    return find_checker(name)(expected.encode(), printed.encode(), tolerance)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("expected", "printed"), [("a b", "ab"), ("1 2", "1 2 3"), ("1 2", ""), ("1", "12")]
)
def test_j3_wrong_output_is_wrong_under_every_checker(name, expected, printed):
    assert not check(name, expected, printed).accepted


@pytest.mark.parametrize("name", NAMES[1:])
@pytest.mark.parametrize("printed", ["1 2\n3", "1 2  \n3 \n\n", "1 2\r\n3\r\n"])
def test_j4_trailing_space_does_not_matter(name, printed):
    assert check(name, "1 2\n3\n", printed).accepted


@pytest.mark.parametrize(
    ("expected", "printed", "accepted"),
    [
        *(("1.0", "inf", False), ("1.0", "nan", False), ("inf", "5", False)),
        *(("0.0", "-0.0", True), ("1000", "1e3", True), ("inf", "Infinity", True)),
        *(("inf", "1e999", False), ("inf", "-inf", False), ("1e999", "1e998", False)),
        *(("1.0", "1.0000009", True), ("1.0", "1.000002", False), ("1e9", "1000000900.0", True)),
        *(("10", "1_0", False), ("16", "0x10", False), ("3,14", "3.14", True), ("7", "+007", True)),
        *(("yes 1.5", "yes 1.50", True), ("yes 1.5", "YES 1.5", False)),
    ],
)
def test_j5_floats(expected, printed, accepted):
    assert check("floats", expected, printed).accepted is accepted


def test_a_difference_of_just_the_tolerance_is_accepted():
    assert check("floats", "0.3", "0.31", tolerance=0.01).accepted


@pytest.mark.parametrize("name", NAMES)
def test_j6_integers_never_pass_through_a_float(name):
    assert not check(name, "12345678901234567890", "12345678901234567891").accepted
    assert not check(name, "1" * 5000, "1" * 4999 + "2").accepted


@pytest.mark.parametrize(
    ("name", "expected", "printed", "accepted"),
    [
        ("exact", "3\n", "3", False),
        ("tokens", "1 2", "1\n2", True),
        ("tokens", "Yes", "yes", False),
        ("lines", "1 2", "1\n2", False),
        ("lines", " *", "*", False),
        ("lines", "a\n\nb", "a\nb", False),
        ("unordered-lines", "a\nb\na", "a\na \n\nb", True),
        ("unordered-lines", "a\nb\na", "a\nb\nb", False),
        ("unordered-lines", "a\nb\na", "a\nb", False),
        ("numbers", "3", "Enter a: Enter b: Sum = 3.", True),
        ("numbers", "1.5 -2", "x1 = 1.500, x2=-2", True),
        ("numbers", "3", "Введите 2 числа: Сумма 3", True),
        ("numbers", "3", "Enter n3", True),
        ("numbers", "1 2 3", "[1,2,3]", True),
        ("numbers", "1 5", "1-5", True),
        ("numbers", "3", "Sum = -3", False),
        ("numbers", "3", "1 + 2 = 3", False),
        ("numbers", "1 2", "b = 2, a = 1", False),
        ("numbers", "No roots", "Enter a: No roots", True),
        ("numbers", "No roots", "Any x", False),
    ],
)
def test_what_each_checker_lets_pass(name, expected, printed, accepted):
    assert check(name, expected, printed).accepted is accepted


@pytest.mark.parametrize(
    ("name", "places"),
    [("exact", (5, 5)), ("tokens", (4, 4)), ("lines", (5, 5)), ("unordered-lines", (None, 2))],
)
def test_the_first_difference_is_located(name, places):
    result = check(name, "1\n2 34\n", "1\n2 35\n")
    assert (result.expected_at, result.printed_at) == places


@pytest.mark.parametrize("name", NAMES)
@given(expected=st.text(), printed=st.binary())
def test_any_bytes_get_a_fixed_phrase_and_the_answer_itself_passes(name, expected, printed):
    assert check(name, expected, expected).accepted
    result = find_checker(name)(expected.encode(), printed, 1e-6)
    assert result.accepted or result.reason.values == {}
