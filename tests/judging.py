"""Short ways to write a problem and to judge a program on it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import pytest

from esop.judge import available_languages, read_source
from esop.passport import Passport, Test

ESOP = str(Path(sys.executable).with_name("esop"))
PROBLEMS = Path(__file__).parents[1] / "problems"


def problem(given="1 2\n", answer="3\n", sample=True, times=1, **settings):
    tests = tuple(Test(str(n + 1), given.encode(), answer.encode(), sample) for n in range(times))
    return Passport("p", "A problem", tests, **settings)


def need(*languages):
    if missing := set(languages) - {language.name for language in available_languages()}:
        pytest.skip(f"no toolchain for {', '.join(missing)}")


def submit(judge, name, program, passport=None):
    content = program if isinstance(program, bytes) else dedent(program).lstrip("\n").encode()
    source = read_source(name, content)
    need(source.language)
    return judge.judge(passport or problem(), source)


def in_c(body, before=""):
    headers = """stdio stdlib string errno unistd fcntl signal pthread sched utime sys/stat sys/mman
        sys/syscall sys/socket sys/resource sys/ptrace sys/shm sys/uio sys/xattr sys/prctl"""
    includes = "".join(f"#include <{name}.h>\n" for name in headers.split())
    return f"#define _GNU_SOURCE\n{includes}{before}\nint main(void) {{\n{body}\nreturn 0;\n}}\n"


def said(judgement):
    return " ".join(str(note.phrase) for note in judgement.notes)


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def esop(*args, home, before=(), **env):
    """Run the installed command. The result has `json` if it printed any."""
    result = subprocess.run(
        [*before, ESOP, *map(str, args)],
        capture_output=True,
        text=True,
        env={**os.environ, "ESOP_HOME": str(home), **env},
        timeout=300,
    )
    result.json = json.loads(result.stdout) if result.stdout.startswith("{") else None
    return result


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return result
