"""Decides whether an output is right, by a built-in checker or by the teacher's program."""

import weakref
from collections.abc import Callable

from esop.contracts import Check, Phrase
from esop.judge.compile_errors import compiler_output
from esop.judge.excerpts import excerpt, legible
from esop.judge.failures import crash_of
from esop.judge.program import TRUSTED_LIMITS, Program, Workshop
from esop.judge.registry import find_checker, known_languages
from esop.judge.source import read_source
from esop.passport import Passport, Test
from esop.sandbox import MIB, Limits

CHECKER_LIMITS = Limits(seconds=10, memory=1024 * MIB, output=128 * MIB)
_REJECTED = Phrase("The problem's checker did not accept the output.")
_REJECTING_CODES = (1, 2)  # testlib's wrong answer and presentation error

Checking = Callable[[Test, bytes], tuple[Check, str]]
"""From a test and an output to the check and a comment, which may quote the test."""


class CheckerError(Exception):
    """The teacher's checker failed, so nothing is known about the output."""


def built_in(passport: Passport) -> Checking:
    checker = find_checker(passport.checker)
    return lambda test, printed: (checker(test.output, printed, passport.tolerance), "")


def collecting(outputs: dict[str, bytes]) -> Checking:
    def keep(test: Test, printed: bytes) -> tuple[Check, str]:
        outputs[test.name] = printed
        return Check(accepted=True), ""

    return keep


class CheckerProgram:
    """The teacher's own checker, confined like any program. Its folder goes when it does."""

    def __init__(self, workshop: Workshop, name: str, files: tuple[tuple[str, bytes], ...]) -> None:
        headers = dict(files)
        source = read_source(name, headers.pop(name))
        self._name = name
        self._program = Program(
            workshop,
            known_languages()[source.language],
            source.text,
            memory_limit=CHECKER_LIMITS.memory // MIB,
        )
        weakref.finalize(self, self._program.close)
        if failed := self._program.compile(TRUSTED_LIMITS, beside=headers):
            raise CheckerError(f"The checker {name} does not compile:\n{compiler_output(failed)}")

    def __call__(self, test: Test, printed: bytes) -> tuple[Check, str]:
        files = {"input": test.input, "output": printed, "answer": test.output}
        outcome, _ = self._program.run(CHECKER_LIMITS, files=files, args=tuple(files))
        if outcome.ok:
            return Check(accepted=True), ""
        # An uncaught exception also exits with 1, and must not pass for a wrong answer.
        crashed = outcome.stop or crash_of(self._program.language, outcome)
        if outcome.status in _REJECTING_CODES and not crashed:
            return Check(False, _REJECTED), excerpt(outcome.stdout + outcome.stderr).text.strip()
        how = f"limit: {outcome.stop.name.lower()}" if outcome.stop else f"exit {outcome.status}"
        said = legible(outcome.stderr[-2000:])
        raise CheckerError(f"The checker {self._name} failed on test {test.name} ({how}).\n{said}")
