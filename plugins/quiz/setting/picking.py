"""Choosing a quiz's questions from the bank."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.kit.course import NotFound
from esop.plugins.quiz.bank.store import categories, in_bank, newest, searchable
from esop.plugins.quiz.bank.tables import BankQuestion
from esop.plugins.quiz.setting.rules import read_whole
from esop.plugins.quiz.setting.tables import Item
from esop.plugins.quiz.taking.dealing import draw, items_of

MOST_QUESTIONS = 200  # in one attempt
OFFERED = 300


@dataclass(frozen=True)
class Picked:
    question_ids: Sequence[int] = ()
    draws: Sequence[tuple[str, str]] = ()  # a category, and how many from it as typed


@dataclass(frozen=True)
class Offers:
    categories: Mapping[str, int]
    questions: Sequence[BankQuestion]
    more: bool  # a search would find others


def offers_in(session: Session, course_id: int, search: str, besides: Collection[int]) -> Offers:
    query = select(BankQuestion).where(in_bank(course_id), col(BankQuestion.id).not_in(besides))
    for word in search.replace("\0", "")[:200].split()[:5]:
        in_words = col(BankQuestion.words).contains(searchable(word), autoescape=True)
        query = query.where(in_words | col(BankQuestion.category).contains(word, autoescape=True))
    query = query.order_by(col(BankQuestion.category), col(BankQuestion.id)).limit(OFFERED + 1)
    found = session.exec(query).all()
    return Offers(categories(session, course_id), found[:OFFERED], len(found) > OFFERED)


def add_items(session: Session, quiz_id: int, course_id: int, picked: Picked) -> None:
    """A question that the quiz holds already is passed over."""
    items = items_of(session, quiz_id)
    held = {item.question_id for item in items}
    ids = [id_ for id_ in dict.fromkeys(picked.question_ids) if id_ not in held]
    draws = [(category, read_count(typed)) for category, typed in picked.draws if typed.strip()]
    check_size(sum(item.count for item in items) + len(ids) + sum(count for _, count in draws))
    stored = newest(session, course_id, ids)
    if len(stored) < len(ids):
        raise NotFound
    new: list[dict[str, Any]] = [
        *({"question_id": id_, "weight": stored[id_].question.points} for id_ in ids),
        *({"category": category, "count": count} for category, count in draws),
    ]
    if not (new or picked.question_ids):
        raise InputError(Phrase("Tick some questions, or say how many to draw at random."))
    start = max((item.position for item in items), default=0) + 1
    session.add_all(Item(quiz_id=quiz_id, position=n, **item) for n, item in enumerate(new, start))
    check_draws(session, quiz_id, course_id)


def read_count(typed: str) -> int:
    if count := read_whole(typed, MOST_QUESTIONS):
        return count
    limit = {"limit": MOST_QUESTIONS}
    raise InputError(Phrase("A draw takes a whole number of questions, from 1 to {limit}.", limit))


def check_size(questions: int) -> None:
    if questions > MOST_QUESTIONS:
        limit = {"limit": MOST_QUESTIONS}
        raise InputError(Phrase("A quiz may have {limit} questions at most.", limit))


def shortage(session: Session, quiz_id: int, course_id: int) -> InputError | None:
    """About the first draw that its category cannot fill. No luck changes that."""
    for item, ids in draw(session, quiz_id, course_id, Random(0)):
        if not item.question_id and len(ids) < item.count:
            phrase = Phrase(
                "The draw asks for more questions than are left for it: {wanted} against {left}.",
                {"wanted": item.count, "left": len(ids)},
            )
            return InputError(phrase, item.category)
    return None


def check_draws(session: Session, quiz_id: int, course_id: int) -> None:
    if error := shortage(session, quiz_id, course_id):
        raise error
