import pytest
from hypothesis import given
from hypothesis import strategies as st
from judging import in_c, problem, submit

from esop.plugins.gcc import split_leading_includes


@pytest.mark.parametrize(
    "program",
    [
        '#include <stdio.h>\n#include <math.h>\nint main() { double a, b; scanf("%lf %lf", &a, &b);'
        ' printf("%g", sqrt(pow(a + b, 2))); }',
        'main() { printf("3"); }',
    ],
)
def test_j8_textbook_c_is_accepted(judge, program):
    assert submit(judge, "a.c", program).verdict == "AC"


@pytest.mark.parametrize(
    ("source", "headers"),
    [
        (
            "/* a */\n// b\n#include<map>\n # include <bits/stdc++.h> // c\nint a;",
            ["map", "bits/stdc++.h"],
        ),
        ("#include <map>\n#define N 1\n#include <set>\n", ["map"]),
        ('#pragma GCC optimize("O3")\n#include <map>\n', []),
        ("/*\n#include <map>\n*/\n", []),
        ("#include <../../etc/passwd>\n", []),
        ("#include </etc/passwd>\n", []),
        ("#include <map> int a;\n", []),
    ],
)
def test_only_the_leading_system_headers_are_taken(source, headers):
    assert split_leading_includes(source)[0] == headers


@given(st.lists(st.sampled_from(["#include <map>", "\n", " ", "//", "/*", "*/", "\\", "int a;"])))
def test_blanking_keeps_every_line_and_column(parts):
    source = "".join(parts)
    headers, rest = split_leading_includes(source)
    assert list(map(len, rest.split("\n"))) == list(map(len, source.split("\n")))
    assert source.count("#include") - rest.count("#include") == len(headers)


def test_a_variable_that_was_never_set_does_not_hold_the_loader_s_leftovers(judge):
    body = 'long a[1000], n = 0; for (int i = 0; i < 1000; i++) n += !!a[i]; printf("%ld", n);'
    assert submit(judge, "a.c", in_c(body), problem(answer="0", flags={"c": ()})).verdict == "AC"
