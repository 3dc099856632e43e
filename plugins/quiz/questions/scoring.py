"""What one answer earns."""

from decimal import Decimal

from esop.plugins.quiz.questions.model import ANY_NUMBER, CHOICES, Answer, Kind, Option, Question
from esop.plugins.quiz.questions.typed import EXACT, fits, read_number

WHOLE = 0.999  # three thirds written as 33.33% are the whole


def score(question: Question, answer: Answer) -> float | None:
    """The share of the question's points, from 0 to 1; None if it needs a teacher.

    It never raises: an empty answer, or one that makes no sense, earns 0.
    """
    if not answer:
        return 0.0
    if question.kind is Kind.ESSAY:
        return None
    if question.kind is Kind.MATCHING:
        right = pairs_right(question, answer)
        return sum(right) / len(right)
    share = sum(question.options[index].share for index in options_hit(question, answer))
    return 1.0 if share >= WHOLE else max(0.0, round(share, 7))


def options_hit(question: Question, answer: Answer) -> list[int]:
    """The options that were chosen, or the first that takes what was typed."""
    options = question.options
    if question.kind in CHOICES:
        picked = [index for index in range(len(options)) if index in answer.picked]
        return picked if question.kind is Kind.MULTIPLE or len(picked) == 1 else []
    if question.kind is Kind.SHORT and answer.typed.strip():
        case = question.case_sensitive
        takes = [fits(each.text.source, answer.typed, case_sensitive=case) for each in options]
    elif question.kind is Kind.NUMERIC and (number := read_number(answer.typed)) is not None:
        takes = [_is_near(option, number) for option in options]
    else:
        return []
    return [takes.index(True)] if any(takes) else []


def pairs_right(question: Question, answer: Answer) -> list[bool]:
    """For each left side of a matching question, whether it was matched rightly."""
    matches = dict(enumerate(option.match for option in question.options))
    given = dict(enumerate(map(matches.get, answer.picked)))
    pairs = (option for option in question.options if option.text)
    return [given.get(place) == pair.match for place, pair in enumerate(pairs)]


def _is_near(option: Option, number: Decimal) -> bool:
    if option.text.source == ANY_NUMBER:
        return True
    return EXACT.subtract(number, Decimal(option.text.source)).copy_abs() <= Decimal(
        option.tolerance
    )
