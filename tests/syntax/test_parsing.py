"""Tokens, routines, decisions and variables, in each language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esop.syntax import LANGUAGES, Content, Kind, parse, words_of


def decisions(language, text):
    file = parse("source", language, text)
    return " ".join(file.texts[at] for at in file.decisions)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("c", '#include <if.h>\n#if A && B\n#endif\nchar *s = "// if (a && b) /* #", c = \'"\';'),
        ("c", "#define MAX(a, b) \\\n  ((a) > (b) ? (a) : (b))\nint x;"),
        ("cpp", 'auto s = R"x(" )" // if (a && b)\n /* while )x";'),
        ("java", 'class A { String s = """\n " // if (a && b) \\""" /*\n """; char c = \'"\'; }'),
        ("javascript", "s = '// if (a && b)' + `/* while \\` ${'}'} || ` + /[/]if\\/*?/.source"),
        ("pascal", "{$mode objfpc} begin writeln('it''s { if a and b } // (* x *)') end."),
        ("python", "#!/usr/bin/python\ns = '# if a and b' + r'\\' # while' + '''\n# or\n'''"),
    ],
)
def test_strings_and_directives_hold_no_comments_or_decisions(language, text):
    file = parse("source", language, text)
    assert (file.comments, file.decisions) == ([], [])


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("c", "int x; // if (a && b) \\\n while\n/* it's ? \" */ int y;"),
        ("java", "class A { // if it's\n /** a && b */ }"),
        ("javascript", "a = 1 // if `\n/* a ? b : c */"),
        ("pascal", "begin { if it's } (* a and b *) end."),
        ("python", '"""If a and b, or c."""\nx = 1  # if it\'s'),
    ],
)
def test_comments_hold_no_decisions(language, text):
    file = parse("source", language, text)
    assert (len(file.comments), file.decisions) == (2, [])


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        (
            "c",
            "void f() { do x(); while (a || b); switch (a) { case 1: default: ; } }",
            "while || case",
        ),
        ("cpp", "template <class T> void f(T&& a, Row&& b, vector<int>&& c, Args&&... d) {}", ""),
        ("cpp", "void f() { for (auto&& x : v) { Row&& r = g(x); h(x && r); } }", "for &&"),
        ("cpp", "void f() { if (a < b && c > d && e) try {} catch (...) {} }", "if && && catch"),
        ("cpp", "bool f() { return a and b or std::x && y; }", "and or &&"),
        ("cpp", "int f() { return n > 1'000'000 ? 1 : 0; } // it's", "?"),
        ("java", "class A { Map<?, ? extends B> f(List<?> a) { return a ? b : c; } }", "?"),
        ("javascript", "p.catch(e => a?.b ?? {if: 1, for: c ? 1 : 2})", "?? ?"),
        ("javascript", "x = a / b ? `${c ? `${d || e}` : 1} if` : f / g", "? ? ||"),
        ("pascal", "BEGIN CASE a OF 1, 2: x := 1; 3: writeln(a:3) ELSE x := 2 END END.", ": :"),
        ("pascal", "type r = record case b: boolean of true: (x: real) end; begin end.", ""),
        ("pascal", "begin repeat try x except y end until a or b end.", "repeat except or"),
        (
            "python",
            "match a:\n case 1 | 2: pass\n case [b] if b: pass\n case _: pass",
            "case case if",
        ),
        ("python", "match = re.match(a)\ncase = match[1:]\nassert case", ""),
        ("python", "print(f'{a if b else c:#x} or {{if}} {d!r:>{e or 1}}')", "if or"),
        ("python", "async def f():\n async for a in b:\n  async with c: await d", "for"),
        ("python", "a = [b for b in c if b if d]\nwhile a: pass\nelse: pass", "for if if while"),
    ],
)
def test_decisions(language, text, found):
    assert decisions(language, text) == found


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        (
            "c",
            "int f(int);\nstruct s { int a; };\nint *g(int a)\n{\n}\nmain() {}",
            [("g", 3, 5), ("main", 6, 6)],
        ),
        (
            "cpp",
            "struct A {\nA() : x{1} {}\n~A() {}\nvector<vector<int>> f() const {\n}\n"
            "};\nvoid A::g() {}",
            [("A", 2, 2), ("~A", 3, 3), ("f", 4, 5), ("g", 7, 7)],
        ),
        (
            "java",
            "class A {\nabstract void e();\nvoid f() throws B {\nnew C() { void g() {} };\n}\n}",
            [("f", 3, 5), ("g", 4, 4)],
        ),
        (
            "javascript",
            "const f = a => a + 1\ng(function () {})\nclass A { async h(b) {\nif (b) {} } }",
            [("f", 1, 1), ("", 2, 2), ("h", 3, 4)],
        ),
        (
            "pascal",
            "procedure p; forward;\nfunction f: real;\nprocedure q; begin end;\n"
            "begin\nend;\nbegin end.",
            [("f", 2, 5), ("q", 3, 3)],
        ),
        (
            "python",
            "@cache\ndef f(a,\nb):\n  def g(): pass\n  return a + \\\nb\nprint(1)",
            [("f", 2, 6), ("g", 4, 4)],
        ),
    ],
)
def test_routines_and_their_lines(language, text, found):
    file = parse("source", language, text)
    assert [(each.name, each.line, file.tokens[each.last].line) for each in file.routines] == found


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        (
            "c",
            "int p(int q); int f(char *s) { int a = g(1, x), *b, c[2]; x = y * z; }",
            "(s) a b c",
        ),
        ("c", "typedef struct n node; void f() { node *a; for (int i = 0;;) g(x * y); }", "a [i]"),
        (
            "cpp",
            "using namespace std; void f(const Row& r) { vector<int> v(9); cin >> x; }",
            "(r) v",
        ),
        (
            "java",
            "class A extends B { int[] a; void f(List<C> b) { for (C c : b) {} } }",
            "a (b) [c]",
        ),
        (
            "javascript",
            "let a = f(x, y), [b, c] = z\nfor (const i of a) g((d, e = 1) => d)",
            "a b c [i] (d) (e)",
        ),
        (
            "pascal",
            "const n = 9; var a, b: array [1..n] of t; i: byte; "
            "procedure p(var c: t); begin for i := 1 to n do end;",
            "n a b [i] (c)",
        ),
        (
            "python",
            "a, b = c[d] = 1\ndef f(self, e=g, *h):\n  global a\n"
            "  a = self.k = 2\n  for i in a: pass",
            "a b (e) (h) [i]",
        ),
    ],
)
def test_variables_parameters_and_counters(language, text, found):
    file = parse("source", language, text)
    forms = {"variable": "{}", "parameter": "({})", "counter": "[{}]"}
    assert " ".join(forms[role].format(file.texts[at]) for at, role in file.variables) == found


def test_a_loop_after_a_stray_brace_is_no_routine():
    file = parse("source", "c", "int main() { a(); } b(); for (;;) { c(); } }")
    assert [routine.name for routine in file.routines] == ["main"]


def test_only_a_string_that_stands_alone_is_a_docstring():
    text = 'def f():\n  "Says hello."\n  print(\n    "a"\n  )\n  b = \\\n    "c"\n  "d".upper()'
    assert [comment.text for comment in parse("source", "python", text).comments] == ["Says hello."]


def test_tokens_keep_kind_text_and_line():
    file = parse("source", "cpp", '#include <x>\n/* a\nb */ if (n >= 1\'000)\n  s = u8"я";')
    assert [token[:3] for token in file.tokens if token.text not in "();"] == [
        (Kind.KEYWORD, "if", 3),
        (Kind.NAME, "n", 3),
        (Kind.OPERATOR, ">=", 3),
        (Kind.NUMBER, "1'000", 3),
        (Kind.NAME, "s", 4),
        (Kind.OPERATOR, "=", 4),
        (Kind.STRING, 'u8"я"', 4),
    ]
    assert [token.text for token in file.directives] == ["#include <x>"]


@pytest.mark.parametrize(
    ("content", "comments"),
    [
        (
            Content.PROSE,
            ["сумма чисел", "if the list is empty, stop;", "n = number of rows", "count"],
        ),
        (Content.PROSE, ["for each row (from the top)", "return the sum", "n - длина массива;"]),
        (
            Content.CODE,
            ['printf("the sum of it is %d", s);', "x = y + 1", "if a > b:", "}", "int n;"],
        ),
        (Content.CODE, ["for i in range(n):", "print(a)", "x := 0;", "return a"]),
        (Content.FILLER, ["", "-------", "TODO", "aaa", "text text text", "Write your code here"]),
    ],
)
def test_what_a_comment_holds(content, comments):
    file = parse("source", "java", "".join(f"// {each}\n" for each in comments))
    assert [each.content for each in file.comments] == [content] * len(comments)


def test_a_letter_saved_as_two_characters_stays_in_its_name():
    assert parse("source", "python", "перво\u0438\u0306 = 1").texts[1:] == ["=", "1"]


def test_words_of_names():
    assert words_of("parseHTTPReply_2") == ("parse", "http", "reply")
    assert words_of("суммаЧисел") == ("сумма", "чисел")


PIECES = "( ) { } [ ] ; , : = < > * && => ${ ` ' \" / /* // # @ \\ a f 1 . if else for do case def "
PIECES += "class function procedure begin end var let int void record then match f'{a}'"


@pytest.mark.parametrize("language", sorted(LANGUAGES))
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES.split(), "\n", "\n  "]), max_size=30).map(" ".join))
def test_any_text_parses_into_a_sound_structure(language, text):
    file = parse("source", language, text)
    count = len(file.tokens)
    assert all(file.partners[file.partners[at]] == at for at in range(count))
    assert all(0 <= each.first <= each.body <= each.last < count for each in file.routines)
    assert all(0 <= each.first <= each.last < count for each in file.blocks)
    assert all(1 <= each.line <= len(file.lines) for each in file.tokens)
    assert len(file.owners) == count
