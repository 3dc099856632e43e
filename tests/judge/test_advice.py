"""Case J23: a beginner's Windows habits work, or the message names the line and the remedy."""

import pytest
from judging import in_c, problem, said, submit


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("a.c", in_c('puts("3"); system("cls"); system("pause");')),
        (
            "a.cpp",
            "#include <iostream>\n"
            'int main() { setlocale(0, "Rus"); std::cout << 3; system("pause"); }',
        ),
        ("a.py", "import os\nprint(3)\nos.system('pause')"),
        ("a.pas", "var a, b: integer; begin readln(a, b); writeln(a + b); readln end."),
        ("a.pas", "uses crt; begin clrscr; writeln(3); readkey end."),
    ],
)
def test_j23_a_closing_pause_does_no_harm(judge, name, program):
    assert submit(judge, name, program).verdict == "AC"


@pytest.mark.parametrize(
    ("name", "program", "line", "remedy"),
    [
        ("a.c", "#include <stdio.h>\n#include <conio.h>\nint main() { getch(); }", 2, "Remove it"),
        ("a.c", '#include <stdio.h>\nint main() {\nint a; scanf_s("%d", &a); }', 3, "Write scanf"),
        ("a.cpp", '#include <cstdio>\nint main() {\nint a; scanf_s("%d", &a); }', 3, "Write scanf"),
        ("a.cpp", "\n// sum\nvoid main() {}", 2, "Write int main()"),
        (
            "a.pas",
            "program a;\nuses crt;\nbegin clrscr; writeln(4); readkey end.",
            2,
            "Remove uses",
        ),
        ("a.pas", "begin\n  var a := ReadInteger;\n  Println(a)\nend.", 2, "PascalABC.NET"),
        ("a.py", "input()\nprint(3)\n\ninput('Press Enter')  # wait\n", 4, "Remove the closing"),
        ("a.py", "a = 1\nprint(“3”)", 2, "word processor"),
        ("a.py", "a = 1\nopen('input.txt')", 2, "uses no files"),
        ("a.js", "let a;\na = prompt('a?');", 2, "only in a browser"),
    ],
)
def test_j23_the_message_names_the_line_and_the_remedy(judge, name, program, line, remedy):
    judgement = submit(judge, name, program, problem(sample=False, time_limit=0.3))
    assert judgement.verdict in ("CE", "RE", "WA", "TLE")
    assert [note.line for note in judgement.notes if remedy in str(note.phrase)] == [line]


def test_a_windows_path_to_the_input_file_is_explained(judge):
    judgement = submit(
        judge, "a.py", r"open('C:\\lab\\INPUT.TXT')", problem(input_file="input.txt")
    )
    assert "Name the file exactly" in said(judgement)
