"""Checkers on 20 MB of output that is not byte for byte the answer, beside DMOJ's."""

import os
import random
import subprocess
import tempfile
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from esop.checkers.floats import check_floats
from esop.checkers.tokens import check_tokens

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
DMOJ_PYTHON = CACHE / "esop-peers/venv/bin/python"
TIME_DMOJ = """
import importlib, sys, timeit
check = importlib.import_module("dmoj.checkers." + sys.argv[1]).check
expected, printed = (open(name, "rb").read() for name in sys.argv[2:])
passed = bool(getattr(result := check(printed, expected), "passed", result))
print(passed, min(timeit.repeat(lambda: check(printed, expected), number=1, repeat=3)))
"""
SIZE = 20_000_000


def cases() -> Iterator[tuple[str, str, str, str]]:
    """Each is a checker, a title, the answer and the output."""
    chance = random.Random(1)
    whole = [str(chance.randrange(10 ** chance.randint(1, 9))) for _ in range(SIZE // 6)]
    column = "\n".join(whole) + "\n"
    rows = "".join(" ".join(whole[at : at + 10]) + "\n" for at in range(0, len(whole), 10))
    yield "tokens", "a number a line, CRLF", column, column.replace("\n", "\r\n")
    yield "tokens", "rows, a space after each", rows, rows.replace("\n", " \n")
    yield "tokens", "rows, every space doubled", rows, rows.replace(" ", "  ")
    yield "tokens", "the last number wrong", rows, rows[:-1] + "0\n"
    reals = [chance.uniform(-1000, 1000) for _ in range(SIZE // 11)]
    answer = "".join(f"{real:.6f}\n" for real in reals)
    yield "floats", "9 digits for 6", answer, "".join(f"{real:.9f}\n" for real in reals)
    yield "floats", "with exponents", answer, "".join(f"{real:.10e}\n" for real in reals)


def main() -> None:
    if not DMOJ_PYTHON.exists():
        print("Skipped: DMOJ is not installed; run `peers.py setup`.")
        return
    print("| Checker | Output | ESOP, MB/s | DMOJ | Ratio |\n|---|---|---|---|---|")
    checkers = {"tokens": (check_tokens, "standard"), "floats": (check_floats, "floats")}
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "expected"), Path(folder, "printed")]
        for name, title, *texts in cases():
            ours, theirs = checkers[name]
            expected, printed = (text.encode() for text in texts)
            files[0].write_bytes(expected)
            files[1].write_bytes(printed)
            check = partial(ours, expected, printed, 1e-6)
            accepted = check().accepted
            best = min(timeit.repeat(check, number=1, repeat=3))
            command = [str(DMOJ_PYTHON), "-c", TIME_DMOJ, theirs, *map(str, files)]
            passed, seconds = subprocess.check_output(command, text=True).split()
            if passed != str(accepted):
                raise SystemExit(f"ESOP and DMOJ disagree on: {title}")
            speeds = " | ".join(f"{len(expected) / t / 1e6:.0f}" for t in (best, float(seconds)))
            print(f"| {name} | {title} | {speeds} | {float(seconds) / best:.1f}x |")


if __name__ == "__main__":
    main()
