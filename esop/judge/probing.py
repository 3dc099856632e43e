"""Proves a toolchain with a known good program, before a failure is put down to a student."""

import time
from collections.abc import Sequence
from contextlib import closing

from esop.contracts import Language
from esop.judge.compile_errors import compiler_output
from esop.judge.program import COMPILE_LIMITS, Program, Workshop
from esop.sandbox import MIB, Limits, SandboxError

_LIMITS = Limits(seconds=10, memory=256 * MIB)
_TRUSTED_SECONDS = 300


class Prober:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._proved: dict[tuple[str, tuple[str, ...]], float] = {}

    def prove(self, language: Language, flags: Sequence[str], afresh: bool = False) -> None:
        """Raise SandboxError unless the language works with these flags, or lately did."""
        key = (language.name, tuple(flags))
        if not afresh and time.monotonic() < self._proved.get(key, 0):
            return
        with closing(Program(self._workshop, language, language.probe, flags)) as program:
            outcome = program.compile(COMPILE_LIMITS) or program.run(_LIMITS, stdin=b"7\n")[0]
        if not outcome.ok or outcome.stdout.split() != [b"7"]:
            if program.used_shortcut:
                program.discard_shortcut()  # in case it is to blame; the job is tried again
            options = f" with the options {' '.join(flags)}" if flags else ""
            raise SandboxError(
                f"{language.title}{options} fails on a correct program (exit {outcome.status}). "
                f"Check the options, or reinstall {language.package}.\n"
                + compiler_output(outcome)[:1000]
            )
        self._proved[key] = time.monotonic() + _TRUSTED_SECONDS
