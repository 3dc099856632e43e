"""From the results of a passport's tests to a verdict, a score and their explanation."""

from esop.contracts import Verdict
from esop.judge import advice
from esop.judge.registry import known_languages
from esop.judge.results import Judgement, TestResult
from esop.judge.source import Source
from esop.passport import Passport


def conclude(passport: Passport, source: Source, tests: tuple[TestResult, ...]) -> Judgement:
    """`tests` has a result for each of the passport's tests, in its order."""
    failed = [test for test in tests if test.verdict is not Verdict.AC]
    if not failed:
        return Judgement(Verdict.AC, passport.points, passport.points, tests)
    language = known_languages()[source.language]
    notes = (
        *advice.failure_note(language, failed[0]),
        *advice.habit_notes(language, passport, source.text),
    )
    score = passport.points * (len(tests) - len(failed)) / len(tests)
    return Judgement(failed[0].verdict, score, passport.points, tests, notes)
