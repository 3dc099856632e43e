"""Runs a compiled program on one test."""

from esop.contracts import Check, Phrase, Verdict
from esop.judge.checking import Checking
from esop.judge.excerpts import excerpt, excerpt_of_end
from esop.judge.failures import failure_of
from esop.judge.program import Program
from esop.judge.results import SampleDetail, TestResult
from esop.passport import Passport, Test
from esop.sandbox import MIB, Limits


def run_test(program: Program, passport: Passport, checking: Checking, test: Test) -> TestResult:
    limits = Limits(passport.time_limit, passport.memory_limit * MIB)
    outcome, printed = program.run(
        limits,
        stdin=b"" if passport.input_file else test.input,
        files={passport.input_file: test.input} if passport.input_file else {},
        output_file=passport.output_file,
    )
    excess = len(printed or outcome.stdout) - 2 * len(test.output)
    verdict, comment = Verdict.WA, ""
    if failure := failure_of(outcome, program.language, program.executable, limits, excess):
        verdict, check = failure[0], Check(False, failure[1])
    elif printed is None:
        name = {"file": passport.output_file or ""}
        check = Check(False, Phrase("The program did not write the file {file}.", name))
    else:
        check, comment = checking(test, printed)

    detail = None
    if test.sample and not check.accepted:
        detail = SampleDetail(
            input=excerpt(test.input),
            expected=excerpt(test.output, check.expected_at),
            printed=excerpt(printed or b"", check.printed_at),
            errors=excerpt_of_end(outcome.stderr),
            comment=comment,
        )
    return TestResult(
        name=test.name,
        sample=test.sample,
        verdict=Verdict.AC if check.accepted else verdict,
        time_ms=round(outcome.seconds * 1000),
        memory_kb=outcome.memory // 1024,
        reason=check.reason,
        detail=detail,
    )
