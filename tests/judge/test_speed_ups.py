"""No speed-up may change a verdict: cases J19 and J20, judged with them on and off."""

from dataclasses import replace

import pytest
from judging import need, problem, submit

from esop.judge import Judge


@pytest.fixture(scope="module")
def plain():
    with Judge(cache=None) as judge:
        yield judge


def essentials(judgement):
    return replace(judgement, tests=[replace(t, time_ms=0, memory_kb=0) for t in judgement.tests])


SUM = "sum(map(int, {}.split()))"
PYTHON = {
    "open(0)": (f"print({SUM.format('open(0).read()')})", "AC"),
    "/dev/stdin": (f"name = '/dev/stdin'\nprint({SUM.format('open(name).read()')})", "AC"),
    "buffer": (f"import sys\nprint({SUM.format('sys.stdin.buffer.read()')})", "AC"),
    "exit()": ("print(3)\nexit()\nprint(4)", "AC"),
    "exit(1)": ("print(3)\nexit(1)", "RE"),
    "atexit": ("import atexit\natexit.register(print, 3)", "AC"),
    "__main__": ("if __name__ == '__main__': print(3)", "AC"),
    "unclosed": ("out = open(1, 'w', closefd=False)\nout.write('3')", "AC"),
    "beside a def": ("def f(): pass\nout = open(1, 'w', closefd=False)\nout.write('3')", "AC"),
    "stdout swapped": ("import sys\ndef f(): pass\nold = sys.stdout\n"
                       "print(3)\nsys.stdout = None", "AC"),
    "generator": ("def g():\n  try: yield\n  finally: print(3)\nit = g()\nnext(it)", "AC"),
    "in a cycle": ("import sys\nsys.stdout = open(1, 'w')\nprint(3)\n"
                   "a = [sys.stdout]\na += [a]", "AC"),
    "on a module": ("import os\nos.out = open(1, 'w')\nos.out.write('3')", "AC"),
    "__del__": ("class A:\n  def __del__(self): print(3)\na = A()", "AC"),
    "thread": ("import threading\nthreading.Timer(0.05, print, [3]).start()", "AC"),
    "state": ("import os\nprint(3 + hasattr(os, 'seen') + os.path.exists('seen'))\n"
              "os.seen = open('seen', 'w')", "AC"),
    "pickle": ("import pickle\nclass A: n = 3\nprint(pickle.loads(pickle.dumps(A())).n)", "AC"),
    "traceback": ("def f(): raise KeyError(7)\nf()", "RE"),
    "depth": ("def f(n):\n  try: return f(n + 1)\n  except RecursionError: return n\n"
              "print(f(0))", "WA"),
    "hash": ("print(list({'a', 'b', 'c', 'd', 'e', 'f'}))", "WA"),
    "world": ("import gc, os, sys\nprint(sorted(os.environ.items()), sys.argv, sys.flags,"
              " sys.stdout, sys.stdout.line_buffering,"
              " gc.isenabled(), os.open('/dev/null', 0))", "WA"),
    "library": ("import bisect, collections, ctypes, datetime, decimal, fractions, hashlib, heapq,"
                " json, math, queue, re, statistics, string, typing\nprint(3)", "AC"),
}  # fmt: skip


@pytest.mark.parametrize("case", PYTHON)
def test_j19_the_warm_python_is_as_a_fresh_one(judge, plain, case):
    program, verdict = PYTHON[case]
    warm, fresh = (submit(each, "a.py", program, problem(times=3)) for each in (judge, plain))
    assert warm.verdict == verdict
    assert essentials(warm) == essentials(fresh)


def test_j19_unseeded_random_differs_from_test_to_test(judge):
    judgement = submit(judge, "a.py", "import random\nprint(random.random())", problem(times=4))
    assert len({test.detail.printed.text for test in judgement.tests}) == 4


CPP = {
    "own names": ("#include <iostream>\nusing namespace std;\nint count = 1, y1 = 2;\n"
                  "int main() { cout << count + y1; }", "AC"),
    "macro first": ("#define int long long\n#include <iostream>\n"
                    "signed main() { std::cout << 3; }", "CE"),
    "macro after": ("#include <iostream>\n#define int long long\n"
                    "signed main() { std::cout << sizeof(int) - 5; }", "AC"),
    "missing header": ("#include <iostream>\nint main() { std::map<int, int> m; }", "CE"),
    "lines": ("// a\n#include <iostream> // b\n\nint main() { std::cout << __LINE__ - 1; }", "AC"),
    "commented out": ("// \\\n#include <iostream>\nint main() { std::cout << 3; }", "CE"),
    "not linked": ("#include <iostream>\nint f();\nint main() { std::cout << f(); }", "CE"),
}  # fmt: skip


@pytest.fixture(scope="module")
def ready(tmp_path_factory):
    """A judge whose common shortcuts are made."""
    need("cpp", "java")
    cache = tmp_path_factory.mktemp("ready")
    with Judge(cache) as judge:
        judge.warm_up()
    assert len(list(cache.glob("shortcuts/*/leading.h.gch"))) == 3
    assert len(list(cache.glob("shortcuts/*/*.jsa"))) == 2
    with Judge(cache) as judge:
        yield judge


@pytest.mark.parametrize("case", CPP)
def test_j20_a_precompiled_header_changes_nothing(ready, plain, case):
    program, verdict = CPP[case]
    fast, slow = (submit(each, "a.cpp", program) for each in (ready, plain))
    assert fast.verdict == verdict
    assert (fast.verdict, fast.notes) == (slow.verdict, slow.notes)


@pytest.mark.parametrize(
    ("body", "verdict"), [('"" + (1 + 2)', "AC"), ("1 / a.length", "RE"), ("b", "CE")]
)
def test_class_archives_change_nothing(ready, plain, body, verdict):
    program = f"class A {{ public static void main(String[] a) {{ System.out.print({body}); }} }}"
    fast, slow = (
        submit(each, "A.java", program, problem(memory_limit=64)) for each in (ready, plain)
    )
    assert fast.verdict == verdict
    assert essentials(fast) == essentials(slow)


def test_a_header_set_is_precompiled_when_it_recurs_and_damage_to_it_is_harmless(tmp_path):
    program = '#include <cstdio>\n#include <cmath>\nint main() { puts("3"); }'

    def judge_once():
        with Judge(tmp_path) as judge:
            assert submit(judge, "a.cpp", program).verdict == "AC"
        return list(tmp_path.glob("shortcuts/*/*.gch"))

    assert judge_once() == []
    (header,) = judge_once()
    whole = header.read_bytes()
    header.write_bytes(whole[: len(whole) // 2])
    (header,) = judge_once()
    assert header.stat().st_size > len(whole) * 0.9
