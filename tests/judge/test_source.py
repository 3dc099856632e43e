"""Cases J10 and J11, and sources that cannot be judged."""

import pytest
from judging import problem, submit

from esop.contracts import InputError
from esop.judge import MAX_SOURCE_BYTES, read_source

SAYS_YES = {
    "a.c": '#include <stdio.h>\n/* Ответ */\nint main() { puts("Да"); }',
    "a.py": "# -*- coding: cp1251 -*-\n# Ответ\nprint('Да')",
    "A.java": 'class A { public static void main(String[] a) { System.out.print("Да"); } }',
    "a.pas": "{$codepage cp1251}\n{ Ответ }\nbegin writeln('Да') end.",
    "a.js": "console.log('Да')",
}


def test_j10_any_file_name_will_do(judge):
    program = '#include <cstdio>\nint main() { puts("3"); }'
    assert submit(judge, "задача 1 (копия).CPP", program).verdict == "AC"


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize("name", SAYS_YES)
def test_j11_a_windows_source_is_read_as_it_was_typed(name, encoding):
    content = SAYS_YES[name].replace("\n", "\r\n").encode(encoding)
    assert read_source(name, content).text == SAYS_YES[name]


@pytest.mark.parametrize("name", SAYS_YES)
def test_j11_its_russian_matches_a_utf8_answer(judge, name):
    assert (
        submit(judge, name, SAYS_YES[name].encode("cp1251"), problem(answer="Да")).verdict == "AC"
    )


def test_the_form_s_language_wins_over_the_extension():
    assert read_source("solution.txt", b"print(1)", "python").language == "python"


@pytest.mark.parametrize(
    ("name", "content", "language", "cause"),
    [
        ("a.py", b"", None, "is empty"),
        ("a.py", b"\xef\xbb\xbf \r\n", None, "is empty"),
        ("a.c", b"\x7fELF\x02\x01\x01" + bytes(100), None, "is binary"),
        ("a.c", b"PK\x03\x04\x14\x00\x06\x00\x08\x00\xff\xfe", None, "is binary"),
        ("a.py", b"#" * (MAX_SOURCE_BYTES + 1), None, "the limit is 256 KiB"),
        ("a.rb", b"puts 3", None, r"must end in one of \.c \(C\)"),
        ("a", b"print(3)", "pyton", "Did you mean “python”"),
    ],
    ids=range(7),
)
def test_a_source_that_cannot_be_judged_is_refused_with_the_cause(name, content, language, cause):
    with pytest.raises(InputError, match=cause):
        read_source(name, content, language)
