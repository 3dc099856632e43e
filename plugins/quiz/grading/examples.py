"""A table of marked vectors, to teach the network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from esop.contracts import InputError, Phrase
from esop.learning import Floats, Ints, Table
from esop.plugins.quiz.grading.rule import MOST_MARKS
from esop.plugins.quiz.sheets.columns import find_marks
from esop.plugins.quiz.sheets.reading import is_scored, match_questions, read_sheet


@dataclass(frozen=True)
class Examples:
    vectors: Floats
    places: Ints  # in `marks`
    marks: tuple[str, ...]  # from the lowest
    lines: Ints  # in the file


def read_examples(
    table: Table, questions: Sequence[str], key: Mapping[str, str] | None = None, options: str = ""
) -> Examples:
    """Rows with no mark are left out. The cells may be 0 and 1 even where there is a key."""
    table = table.take(find_marks(table).filled)
    column, order = find_marks(table), np.argsort(match_questions(table, questions))
    if not len(table):
        raise InputError(Phrase("No row has a mark."), table.name)
    vectors = read_sheet(table, None if is_scored(table) else key, options).vectors[:, order]
    _, firsts, codes = np.unique(column.labels(), return_index=True, return_inverse=True)
    if len(firsts) > MOST_MARKS:
        phrase = Phrase("A scale needs from 2 to {most} different marks.", {"most": MOST_MARKS})
        raise InputError(phrase, table.name)
    numbers, totals = column.numbers[firsts], vectors.sum(axis=1)
    if np.isnan(numbers).any():  # words, as "good": the more right answers, the higher
        numbers = np.bincount(codes, totals) / np.bincount(codes)
    elif (numbers[codes] - numbers[codes].mean()) @ totals < 0:  # 1 is the best
        numbers = -numbers
    ranked, cells = np.argsort(numbers, kind="stable"), column.cells()
    marks = tuple(cells[row] for row in firsts[ranked])
    return Examples(vectors, np.argsort(ranked)[codes], marks, table.lines)
