"""The paper's criteria, against figures worked by hand."""

import pytest

from esop.contracts import InputError
from esop.judge import Source
from esop.measuring import default_weights, measure, reweigh


def figures(metric, language, text, starter=""):
    measured = measure([Source("source", language, text)], [Source("given", language, starter)])
    assert not measured.faults
    return measured.readings[metric].values


# Each has a loop and a branch: e − n + 2 = 3. Below it stand its operators and its operands.
EUCLID = {
    # int×3 gcd ()×3 , {} while != if > -=×2 ;×3 else return | a×6 b×5
    "c": (
        "int gcd(int a, int b) { while (a != b) if (a > b) a -= b; else b -= a; return a; }",
        13,
        20,
        2,
        11,
    ),
    # auto×3 gcd ()×3 , {} while != if > -=×2 ;×3 else return & | a×6 b×5
    "cpp": (
        "auto gcd(auto& a, auto b) { while (a != b) if (a > b) a -= b; else b -= a; return a; }",
        14,
        21,
        2,
        11,
    ),
    # as in C, and class {} | G
    "java": (
        "class G { int gcd(int a, int b) { while (a != b) "
        "if (a > b) a -= b; else b -= a; return a; } }",
        14,
        22,
        3,
        12,
    ),
    # function gcd ()×3 , {} while !== if > -=×2 ;×2 else return | a×6 b×5
    "javascript": (
        "function gcd(a, b) { while (a !== b) if (a > b) a -= b; else b -= a; return a }",
        13,
        17,
        2,
        11,
    ),
    # var ,×2 : integer ;×3 begin…end read () while <> do if > then :=×2 -×2 else writeln .
    # | a×7 b×7
    "pascal": (
        "var a, b: integer; begin read(a, b); while A <> B do "
        "if a > b then a := a - b else b := b - a; WriteLn end.",
        *(19, 24, 2, 14),
    ),
    # , = input ()×2 while != :×3 if > -=×2 else print | a×6 b×5
    "python": (
        "a, b = input()\nwhile a != b:\n if a > b: a -= b\n else: b -= a\nprint(a)",
        12,
        16,
        2,
        11,
    ),
}


@pytest.mark.parametrize("language", EUCLID)
def test_euclid_worked_by_hand(language):
    text, *counts = EUCLID[language]
    halstead = figures("halstead", language, text)
    assert [halstead[key] for key in ("n1", "N1", "n2", "N2")] == counts
    assert figures("cyclomatic", language, text) == {
        "program": 3,
        "max": 3,
        "mean": 3,
        "band": "simple",
    }


def test_halsteads_formulas():
    # = () print + | a×3 1: six kinds of token, and eight in all
    assert figures("halstead", "python", "a = 1\nprint(a + a)") == pytest.approx(
        {
            "n1": 4,
            "n2": 2,
            "N1": 4,
            "N2": 4,
            "length": 8,
            "theoretical_length": 10,
            "gap": 0.25,
            "volume": 20.68,
            "difficulty": 4,
            "effort": 82.72,
            "maintainability": 84.09,  # (171 − 5.2 ln 20.68 − 0.23 − 16.2 ln 2) / 1.71
        },
        abs=0.01,
    )


@pytest.mark.parametrize(
    ("branches", "band"),
    [(9, "simple"), (10, "moderate"), (19, "moderate"), (49, "complex"), (50, "untestable")],
)
def test_bands(branches, band):
    assert figures("cyclomatic", "python", "if a: b()\n" * branches)["band"] == band


def test_splitting_into_functions_costs_nothing():
    found = figures("cyclomatic", "python", "def f(): a or b\ndef g(): a or b or c\nif f(): g()")
    assert (found["program"], found["max"]) == (5, 3)


EXPLAINED = '''"""Prints the mean of two numbers."""

total = int(input()) + int(input())  # the sum of both
half = total / 2
print(half)
'''


def test_the_comment_level_worked_by_hand():
    assert figures("comments", "python", EXPLAINED) == {
        "level": 92.5,  # all but half of the 15 for variables
        "ratio": 0.5,
        "starter": 0,
        **dict.fromkeys(("opening", "set_apart", "comment_lines", "blank_lines", "names"), 1),
        "variables": 0.5,
        "routine_length": 1,
        "program_length": 1,
    }


@pytest.mark.parametrize(
    "comment", ["# print(total)", "# -----", "# TODO", "# Read the numbers here"]
)
def test_old_code_filler_and_the_starters_comments_earn_nothing(comment):
    code = "total = int(input())\nprint(total)\n"
    found = figures("comments", "python", f"{comment}\n{code}", "#  Read the numbers here")
    assert found["level"] == figures("comments", "python", code)["level"] == 25


def test_a_teacher_sets_the_weights():
    measured = measure([Source("source", "python", EXPLAINED)])
    nothing = dict.fromkeys(default_weights(), 0)
    weights = nothing | {"comments.variables": 3, "comments.opening": 1}
    assert reweigh(measured, weights).numbers()["comments.level"] == 62.5
    assert reweigh(measured, nothing).numbers()["comments.level"] is None


@pytest.mark.parametrize(
    "weights", [{"opening": 1}, {"comments.names": -1}, {"comments.names": float("nan")}]
)
def test_a_bad_weight_is_refused(weights):
    with pytest.raises(InputError):
        reweigh(measure([]), weights)
