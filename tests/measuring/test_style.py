"""The further metrics, and the lines that advice points at."""

import pytest

from esop.judge import Source
from esop.measuring import measure


def read(metric, language, text, starter=""):
    """Its values, and its advice by line."""
    measured = measure([Source("source", language, text)], [Source("given", language, starter)])
    assert not measured.faults
    reading = measured.readings[metric]
    return reading.values, {each.line: str(each.phrase) for each in reading.advice}


def test_a_tangled_function_is_pointed_at():
    text = "def easy(): pass\ndef hard(a):\n" + "  if a: a -= 1\n" * 14
    _, advice = read("cyclomatic", "python", text)
    assert list(advice) == [2]
    assert advice[2].startswith("This function has 14 branches.")


def test_a_long_function_is_pointed_at():
    values, advice = read("size", "c", "void f() {}\n\nvoid g() {\n" + "f(); // a\n\n" * 39 + "}")
    assert (values["code_lines"], values["longest"], list(advice)) == (42, 41, [3])


@pytest.mark.parametrize(
    ("language", "text", "depth"),
    [
        (
            "c",
            "void f() { for (;;) while (a) if (b) g(); else if (c) g(); else g(); if (d) g(); }",
            3,
        ),
        ("c", "void f() { do { g(); } while (a); if (a) { } else { if (b) g(); } }", 2),
        ("javascript", "if (a) f()\nif (b) f()\nfor (;;) {}", 1),
        (
            "pascal",
            "begin for i := 1 to 2 do if a then b else if c then repeat until e; if a then b end.",
            3,
        ),
        (
            "python",
            "for a in b:\n if a: pass\n elif c:\n  with d:\n   while e: pass\nif a: pass",
            3,
        ),
        ("python", "print(1)", 0),
    ],
)
def test_nesting(language, text, depth):
    assert read("nesting", language, text)[0]["max"] == depth


def test_the_deepest_line_is_pointed_at():
    text = "".join(" " * depth + "if a:\n" for depth in range(5)) + "     pass"
    assert list(read("nesting", "python", text)[1]) == [5]


def test_names():
    text = "row_count = 1\nmax_row = 2\nlastRow = 3\ntmp2 = 4\nсумма = 5\nfor q in z: pass"
    values, advice = read("naming", "python", text)
    assert (values["meaningful"], values["consistent"]) == (0.8, 0.6667)
    assert advice == {
        3: "“lastRow” is written in another style than “row_count”. Keep to one.",
        4: "The name “tmp2” says little. Choose one that tells its purpose.",
    }


def test_documented_functions():
    text = """class A {
        /** Given by the teacher. */
        void given() {}
        /** Adds two numbers. */
        @Deprecated public int add() {}
        /** Adds two numbers. */
        int subtract() {}
        @Override public String toString() {}
        // old();
        void bare() {
            a();
            b();
        }
    }"""
    values, advice = read("documentation", "java", text, "/** Given by the teacher. */")
    assert (values["documented"], values["repeated"], list(advice)) == (0.6667, 0.3333, [10])


def test_explained_results():
    text = 'def f():\n "Возвращает сумму"\n return 1\ndef g():\n "Adds up"\n return 1\n'
    assert read("documentation", "python", text + "def h():\n return\nh()")[0]["results"] == 0.5


def test_what_was_added_to_the_starter():
    starter = "// A shape.\nabstract class A {\n}"
    text = starter[:-1] + "  // Grows it.\n  void grow(int a, int b) {}\n  abstract int c();\n}"
    values, _ = read("size", "java", text, starter)
    assert (values["own_lines"], values["parameters"], values["abstract"]) == (2, 2, 2)
    assert read("comments", "java", text, starter)[0]["starter"] == 0.5


def test_a_repeat_is_found_though_its_numbers_differ():
    part = "a = int(input()) + {0}\nb = max(a, {0}) * a\nc = min(a, b) - {0}\nprint(a, b, c)\n"
    values, advice = read("duplication", "python", part.format(1) + "f()\ng()\n" + part.format(2))
    assert values == {"share": 0.4}
    assert advice[7].startswith("Lines 7 to 10 repeat the code at line 1.")


def test_rows_of_data_are_no_repeat():
    assert read("duplication", "python", "a = [\n" + "[1, 2, 3, 4, 5],\n" * 20 + "]")[1] == {}


def test_dead_code():
    text = """#define SHOW show()
    void show() {}
    void forgotten() {}
    int main() {
        int used = 1, spare;
        // used = 2;
        if (used)
            return 1;
        return 0;
        SHOW;
    }"""
    assert read("dead_code", "c", text)[1] == {
        3: "“forgotten” is never called.",
        5: "“spare” is never used. Remove it.",
        6: "Remove this commented-out code.",
        10: "This line can never run.",
    }


def test_functions_that_tests_will_call_and_names_in_f_strings_are_not_dead():
    text = "def greet(name):\n  width = 9\n  return f'{name:>{width}}'"
    assert read("dead_code", "python", text)[0]["density"] == 0
