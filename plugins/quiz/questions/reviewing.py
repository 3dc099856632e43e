"""An answer with what it earned, line by line, for showing once the key may be seen."""

from dataclasses import dataclass

from esop.plugins.quiz.questions.asking import ask, form_values, shown_order
from esop.plugins.quiz.questions.model import ANY_NUMBER, Answer, Kind, Option, Question, Text
from esop.plugins.quiz.questions.scoring import options_hit, pairs_right, score


@dataclass(frozen=True)
class Line:
    """A choice, or a pair."""

    option: Option
    given: bool
    earned: float  # above 0 where it is right, or partly
    chosen_match: str = ""


@dataclass(frozen=True)
class Review:
    share: float | None
    lines: list[Line]
    best: list[Option]  # the typed answers that earn most
    feedback: list[Text]  # besides that of the lines


def review(question: Question, seed: int | None, answer: Answer) -> Review:
    share, hit = score(question, answer), options_hit(question, answer)
    order, options = shown_order(question, seed), question.options
    if question.kind is Kind.MATCHING:
        right = dict(zip(sorted(order), pairs_right(question, answer), strict=True))
        sides = ask(question, seed).matches
        lines = [
            Line(options[index], bool(value), right[index], sides[int(value)] if value else "")
            for index, value in zip(order, form_values(question, seed, answer), strict=True)
        ]
    else:
        lines = [Line(options[index], index in hit, options[index].share) for index in order]
    feedback = [options[index].feedback for index in hit if not lines]
    if share is not None and question.kind is not Kind.ESSAY:
        by_share = {0.0: question.if_wrong, 1.0: question.if_right}
        feedback.append(by_share.get(share, question.if_partly_right))
    most = max((option.share for option in options), default=0)
    best = [each for each in options if each.share == most and each.text.source != ANY_NUMBER]
    return Review(
        share, lines, [] if lines else best, [*filter(None, (*feedback, question.feedback))]
    )
