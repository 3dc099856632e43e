"""A program's mark by the rubric or by the model, as a share of the points before any penalty."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from esop.learning import MarkModel
from esop.plugins.marks.cells import Doubt
from esop.plugins.marks.criteria import TESTS, USUAL, Figures, is_amount
from esop.plugins.marks.examples import COVERAGE, ROLES, table_of
from esop.plugins.marks.report import Report
from esop.plugins.marks.rubric import rubric_parts


@dataclass(frozen=True)
class Estimate:
    share: float
    low: float
    high: float
    parts: Mapping[str, float]
    doubt: Doubt | None = None


def by_rubric(scaled: Figures, weights: Mapping[str, float], report: Report) -> Estimate:
    """Until its misses can be measured, the interval is all that it gives for these tests."""
    parts = rubric_parts(scaled, weights)
    share = sum(parts.values())
    if report.rubric_reach is None:
        return Estimate(share, parts[TESTS], scaled[TESTS], parts, Doubt.UNTRIED)
    reach, doubt = report.rubric_reach / 100, _doubt(scaled, report)
    return Estimate(share, max(0, share - reach), min(1, share + reach), parts, doubt)


def by_model(programs: Sequence[Figures], model: MarkModel, report: Report) -> Iterator[Estimate]:
    """A model knows nothing past the tests that marked programs passed. Below them its mark falls
    in proportion, to 0 for none; above them it rises by the share gained."""
    fewest, most = report.spans[TESTS]
    within = [{**each, TESTS: min(max(each[TESTS], fewest), most)} for each in programs]
    table = table_of([], within, model.encoder.names)
    found, why = model.suggest(table, COVERAGE), model.explain(table)
    rows = zip(programs, found.marks, found.low, found.high, why.added, strict=True)
    for scaled, *percents, added in rows:
        share, low, high = (float(each) / 100 for each in percents)
        parts = {USUAL: why.usual / 100, TESTS: 0.0}
        parts.update(zip(why.names, (added / 100).tolist(), strict=True))
        parts.pop(ROLES.marker, None)
        tests = scaled[TESTS]
        if fewest <= tests <= most:
            yield Estimate(share, low, high, parts, _doubt(scaled, report))
        else:
            moved = share * tests / fewest if tests < fewest else min(1, share + tests - most)
            parts[TESTS] += moved - share
            low, high = max(0, low + min(0, moved - share)), min(1, high + max(0, moved - share))
            yield Estimate(moved, low, high, parts, Doubt.UNLIKE)


def _doubt(scaled: Figures, report: Report) -> Doubt | None:
    """No interval has been tried past the marked programs' tests, or at twice their amounts."""
    slack = {TESTS: 0} | dict.fromkeys(filter(is_amount, scaled), 1)
    for name in slack.keys() & report.spans.keys():
        least, most = report.spans[name]
        if not least - slack[name] <= scaled[name] <= most + slack[name]:
            return Doubt.UNLIKE
    return None
