"""What a finished attempt is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session


@dataclass(frozen=True)
class Answered:
    question_id: int  # in the bank
    weight: float  # above 0
    share: float | None  # from 0 to 1; None until a teacher marks it


@dataclass(frozen=True)
class Finished:
    """Its answers stand as the student saw them, without descriptions and dropped questions."""

    attempt_id: int
    answers: tuple[Answered, ...]


def shares_of(session: Session, quiz_id: int, attempts: Sequence[Finished]) -> list[float | None]:
    """Each attempt's share of the quiz's points, or None if it waits for the teacher.

    It runs in requests, and for the preview of a regrade, so it must be quick and write nothing.
    """
    return [weighted_sum(attempt.answers) for attempt in attempts]


def weighted_sum(answers: Sequence[Answered]) -> float | None:
    if not answers or any(each.share is None for each in answers):
        return None
    earned = sum(each.weight * (each.share or 0) for each in answers)
    return earned / sum(each.weight for each in answers)
