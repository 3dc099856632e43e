"""Tries this machine for real: the home, the confinement and each toolchain."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from esop.contracts import InputError, Language
from esop.home import open_home
from esop.judge.judge import Judge
from esop.judge.registry import available_languages, known_languages
from esop.judge.toolchains import find_tools
from esop.sandbox import MIB, Limits, Outcome, Run, Sandbox, SandboxError, Stop

# What a confined shell tries, and must fail at. $1 is a file in another run's folder.
_ESCAPES = {
    "read another run's file": 'read -r line < "$1"',
    "write another run's file": 'echo x >> "$1"',
    "signal another process": "kill -0 $PPID",
    "start a process": "(:) && (:)",
}


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str  # what was seen, or what to do
    required: bool = True  # False for a language that is simply not installed


def check_health() -> Iterator[Finding]:
    try:
        home = open_home()
    except InputError as error:
        yield Finding("home", False, str(error))
        return
    yield Finding("home", True, f"{home} is closed to other users.")
    try:
        with Judge(home / "cache") as judge:
            yield _confinement(judge.sandbox)
            for language in known_languages().values():
                yield _toolchain(judge, language)
    except SandboxError as error:
        yield Finding("sandbox", False, str(error))


def _confinement(sandbox: Sandbox) -> Finding:
    shell = os.path.realpath("/bin/sh")

    def run(script: str, *args: str) -> Outcome:
        with sandbox.folder() as folder:
            command = (shell, "-c", script, "sh", *args)
            return sandbox.run(Run(command, folder, Limits(0.1, 64 * MIB), toolchain=(shell,)))

    if not (plain := run("echo x > own && read -r line < own")).ok:
        return Finding("sandbox", False, f"A confined shell does not run: {plain.stderr!r}")
    with sandbox.folder() as other:
        secret = Path(other, "secret")
        secret.write_text("secret\n")
        secret.chmod(0o666)
        escaped = [what for what, script in _ESCAPES.items() if run(script, str(secret)).ok]
    if run("while :; do :; done").stop is not Stop.TIME:
        escaped.append("pass its time limit")
    if escaped:
        return Finding("sandbox", False, f"A program could {', '.join(escaped)}. Update Linux.")
    tried = ", ".join(_ESCAPES)
    return Finding("sandbox", True, f"Landlock {sandbox.abi} and seccomp: no run could {tried}.")


def _toolchain(judge: Judge, language: Language) -> Finding:
    tools = find_tools(language)
    began = time.monotonic()
    try:
        judge.prove(language)
    except SandboxError as error:
        required = tools is not None or not available_languages()
        return Finding(language.name, False, str(error), required)
    assert tools
    took = f"{time.monotonic() - began:.2f} s"
    return Finding(language.name, True, f"{tools[language.tools[0]]} ran a program in {took}.")
