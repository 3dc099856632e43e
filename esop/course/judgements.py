"""A judgement as a submission's row holds it."""

from esop.contracts import Verdict
from esop.course.reports import JUDGEMENT
from esop.judge import Judgement


def columns_of(judgement: Judgement) -> dict[str, object]:
    failed = judgement.verdict is Verdict.JE  # its fault is not for the student to read
    return {
        "verdict": judgement.verdict,
        "score": judgement.score,
        "judgement": None if failed else JUDGEMENT.dump_json(judgement).decode(),
        "passes": "".join("01"[test.verdict is Verdict.AC] for test in judgement.tests),
    }
