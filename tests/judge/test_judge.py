"""Verdicts, scores, and what a judgement shows."""

from dataclasses import replace

import pytest
from judging import in_c, problem, said, submit

from esop.judge import Excerpt, read_source
from esop.passport import Test

ECHO = "print(input())"


def test_every_test_runs_and_the_first_failure_gives_the_verdict(judge):
    cases = [("1", "1"), ("2", "5"), ("", "3"), ("4", "4")]
    tests = tuple(Test(f"t{n}", a.encode(), b.encode()) for n, (a, b) in enumerate(cases))
    seen = {}
    passport = replace(problem(points=10), tests=tests)
    judgement = judge.judge(passport, read_source("a.py", ECHO.encode()), seen.__setitem__)
    assert (judgement.verdict, judgement.score, judgement.max_score) == ("WA", 5, 10)
    assert [test.verdict for test in judgement.tests] == ["AC", "WA", "RE", "AC"]
    assert seen == dict(enumerate(judgement.tests))


def test_a_failed_sample_marks_the_first_difference(judge):
    detail = submit(judge, "a.py", ECHO, problem("да 25 7\n", "да 24 7\n")).tests[0].detail
    assert detail.input == Excerpt("да 25 7\n")
    assert detail.expected == Excerpt("да 24 7\n", mark=(3, 5))
    assert detail.printed == Excerpt("да 25 7\n", mark=(3, 5))


def test_a_difference_far_into_a_sample_is_still_shown(judge):
    start = "1 " * 10_000
    printed = submit(judge, "a.py", ECHO, problem(start + "2", start + "3")).tests[0].detail.printed
    assert printed.cut_before
    assert printed.text[slice(*printed.mark)] == "2"


FILES = problem(input_file="input.txt", output_file="output.txt")


@pytest.mark.parametrize(
    ("name", "program"),
    [
        (
            "a.py",
            "open('output.txt', 'w').write(str(sum(map(int, open('input.txt').read().split()))))",
        ),
        (
            "a.c",
            in_c(
                'int a, b; freopen("input.txt", "r+", stdin); freopen("output.txt", "w", stdout);'
                'scanf("%d %d", &a, &b); printf("%d", a + b);'
            ),
        ),
        (
            "a.pas",
            "var a, b: integer; begin assign(input, 'input.txt'); reset(input); read(a, b);"
            " assign(output, 'output.txt'); rewrite(output); write(a + b) end.",
        ),
        (
            "A.java",
            """import java.nio.file.*;
            class A { public static void main(String[] x) throws Exception {
                String[] n = Files.readString(Path.of("input.txt")).trim().split(" ");
                Files.writeString(Path.of("output.txt"), "" + (new Long(n[0]) + new Long(n[1])));
            } }""",
        ),
        (
            "a.js",
            "const fs = require('fs'); const [a, b] = fs.readFileSync(__dirname + '/input.txt',"
            " 'utf8').split(' '); fs.writeFileSync('output.txt', String(+a + +b));",
        ),
    ],
)
def test_j21_named_files_replace_the_streams(judge, name, program):
    assert submit(judge, name, program, FILES).verdict == "AC"


def test_a_missing_output_file_is_named(judge):
    judgement = submit(judge, "a.py", "print(3)", FILES)
    assert (judgement.verdict, said(judgement)) == (
        "WA",
        "The program did not write the file output.txt.",
    )


def test_a_program_may_make_rename_and_remove_its_own_files(judge):
    program = """
        import os, tempfile
        open("a", "w").write("3")
        os.rename("a", "b")
        with tempfile.TemporaryFile() as spare:
            spare.write(b"x")
        print(open("b").read())
        os.remove("b")
    """
    assert submit(judge, "a.py", program).verdict == "AC"


def test_flags_replace_the_default_options(judge):
    program = 'int puts(const char *);\nint main(void) { int unused; puts("3"); return 0; }'
    strict = problem(flags={"c": ("-ansi", "-pedantic", "-Wall", "-Werror")})
    assert submit(judge, "a.c", program).verdict == "AC"
    assert submit(judge, "a.c", program, strict).verdict == "CE"


@pytest.mark.parametrize(
    ("name", "program", "line"),
    [
        ("a.c", "int main() {\n  return x;\n}", 2),
        ("a.cpp", "#include <iostream>\n\nint main() {\n  cout << 1;\n}", 4),
        ("a.py", "a = 1\nif a\n  pass", 2),
        ("A.java", "class A {\n  void f() {\n    int a = b;\n  }\n}", 3),
        ("a.pas", "begin\n  x := 1\nend.", 2),
        ("a.js", "let a = 1;\nlet b = ;", 2),
    ],
)
def test_a_compile_error_points_at_its_line(judge, name, program, line):
    judgement = submit(judge, name, program)
    assert (judgement.verdict, judgement.score, judgement.notes[0].line) == ("CE", 0, line)
    assert "esop-scratch" not in judgement.compiler_output
