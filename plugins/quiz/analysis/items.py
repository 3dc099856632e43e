"""Classical item analysis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from esop.learning import Flags, Floats
from esop.plugins.quiz.analysis.findings import FEWEST, Analysis, Draw, Flag, Item
from esop.plugins.quiz.sheets.reading import Choices, Sheet

_EASY, _HARD, _WEAK = 0.95, 0.2, 0.1
_SIGNIFICANT = 2.5  # standard errors; a test has many wrong options, and some lead by chance
MOST_DRAWS = 12


@dataclass(frozen=True)
class Pick:
    label: str  # "" is no answer
    right: bool
    rows: Flags  # who chose it


def analyse_sheet(sheet: Sheet) -> Analysis:
    picks = [_picks(choices) for choices in sheet.choices] or [[] for _ in sheet.questions]
    return analyse(sheet.questions, sheet.vectors, picks)


def analyse(names: Sequence[str], scores: Floats, picks: Sequence[Sequence[Pick]]) -> Analysis:
    """`scores` has a row a student, from 0 to 1, with NaN where a question was not put to them."""
    asked = ~np.isnan(scores)
    known = np.where(asked, scores, 0)
    totals, counts = known.sum(axis=1), asked.sum(axis=1)
    items = []
    for place, name in enumerate(names):
        rows = asked[:, place]
        own = known[rows, place]
        rest = (totals[rows] - own) / np.maximum(counts[rows] - 1, 1)
        draws = tuple(_draw(pick, pick.rows[rows], rest) for pick in picks[place])
        items.append(_item(name, own, rest, draws))
    tenths = np.minimum(totals / np.maximum(counts, 1) * 10 + 1e-9, 9).astype(int)
    spread = tuple(np.bincount(tenths, minlength=10).tolist())
    return Analysis(len(scores), cronbach_alpha(scores), spread, tuple(items))


def cronbach_alpha(scores: Floats) -> float | None:
    """Of the questions that everybody got. None if fewer than two did, or all totals are equal."""
    common = scores[:, ~np.isnan(scores).any(axis=0)]
    students, questions = common.shape
    if min(students, questions) < 2 or (whole := common.sum(axis=1).var()) < 1e-12:
        return None
    return float(questions / (questions - 1) * (1 - common.var(axis=0).sum() / whole))


def _picks(choices: Choices) -> list[Pick]:
    counts = np.bincount(choices.codes, minlength=len(choices.labels))
    commonest = set(np.argsort(-counts, kind="stable")[:MOST_DRAWS].tolist())
    return [
        Pick(label, label in choices.key, choices.codes == code)
        for code, label in sorted(enumerate(choices.labels), key=lambda pair: not pair[1])
        if label in choices.key or (code in commonest and counts[code])
    ]


def _correlation(first: Floats, second: Floats) -> float | None:
    if len(first) < 2:
        return None
    first, second = first - first.mean(), second - second.mean()
    spreads = float(first @ first), float(second @ second)
    return float(first @ second) / math.sqrt(math.prod(spreads)) if min(spreads) > 1e-12 else None


def _draw(pick: Pick, chose: Flags, rest: Floats) -> Draw:
    return Draw(pick.label, pick.right, int(chose.sum()), _correlation(chose.astype(float), rest))


def _item(name: str, own: Floats, rest: Floats, draws: tuple[Draw, ...]) -> Item:
    students = len(own)
    difficulty = float(own.mean()) if students else None
    discrimination = _correlation(own, rest)
    if difficulty is None or students < FEWEST:
        return Item(name, students, difficulty, discrimination, (), draws)
    # The strong students prefer a wrong option to the key, by more than chance explains.
    chance = _SIGNIFICANT / math.sqrt(students)
    rivals = [draw for draw in draws if draw.label and not draw.right]
    rival = max(rivals, key=lambda draw: draw.discrimination or 0, default=None)
    lead = (rival.discrimination or 0) if rival else 0
    preferred = lead > max(chance, discrimination or 0)
    # Or, as a small class shows it, most agree on another option, and the key tells little.
    commonest = max(rivals, key=lambda draw: draw.count, default=None)
    if commonest and not preferred and commonest.count >= students * max(0.5, 2 * difficulty):
        rival, preferred = commonest, (discrimination or 0) < _WEAK
    found = {
        Flag.WRONG_KEY: preferred or (discrimination or 0) < -chance,
        Flag.WEAK: discrimination is not None and discrimination < _WEAK and difficulty <= _EASY,
        Flag.EASY: difficulty > _EASY,
        Flag.HARD: difficulty < _HARD,
    }
    flags = tuple(flag for flag, raised in found.items() if raised)
    likely = rival.label if rival and preferred else None
    return Item(name, students, difficulty, discrimination, flags, draws, likely)
