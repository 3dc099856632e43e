"""The list of a quiz's questions and draws. A change holds for attempts that start after it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Issued, read_number
from esop.kit.course import Database, Person, Role
from esop.plugins.quiz.bank.tables import BankQuestion
from esop.plugins.quiz.setting.access import find_quiz, quiz_to_change
from esop.plugins.quiz.setting.picking import (
    Offers,
    Picked,
    add_items,
    check_draws,
    check_size,
    offers_in,
    read_count,
    shortage,
)
from esop.plugins.quiz.setting.tables import Item
from esop.plugins.quiz.taking.dealing import items_of
from esop.plugins.quiz.taking.scores import dropped_from
from esop.plugins.quiz.taking.tables import Attempt

MOST_WEIGHT = 1000


@dataclass(frozen=True)
class Contents:
    issued: Issued
    items: list[tuple[Item, BankQuestion | None]]
    dropped: set[int]
    shortage: InputError | None
    attempts: int  # that students have started
    offers: Offers


@dataclass(frozen=True)
class Edit:
    """Of one item, as typed."""

    weight: str | None = None  # None leaves it
    count: str | None = None
    remove: bool = False
    move: int = 0  # -1 is up


def read_contents(
    db: Database, quiz_id: int, viewer: Person, now: datetime, search: str
) -> Contents:
    started = select(func.count()).where(Attempt.assignment_id == quiz_id, ~col(Attempt.preview))
    named = select(BankQuestion).join(Item).where(Item.quiz_id == quiz_id)
    with db.reading() as session:
        _, issued = find_quiz(session, quiz_id, viewer, now, Role.TEACHER)
        questions = {question.id: question for question in session.exec(named)}
        return Contents(
            issued,
            [(item, questions.get(item.question_id or 0)) for item in items_of(session, quiz_id)],
            dropped_from(session, quiz_id),
            shortage(session, quiz_id, issued.course.id),
            session.exec(started).one(),
            offers_in(session, issued.course.id, search, list(questions)),
        )


def add_to_quiz(db: Database, quiz_id: int, viewer: Person, picked: Picked, now: datetime) -> None:
    with db.writing() as session:
        _, issued = quiz_to_change(session, quiz_id, viewer, now)
        add_items(session, quiz_id, issued.course.id, picked)


def edit_items(
    db: Database, quiz_id: int, viewer: Person, edits: Mapping[int, Edit], now: datetime
) -> None:
    """`edits` are by the item's id."""
    with db.writing() as session:
        _, issued = quiz_to_change(session, quiz_id, viewer, now)
        kept = []
        for number, item in enumerate(items_of(session, quiz_id), start=1):
            edit = edits.get(item.id, Edit())
            if edit.remove:
                session.delete(item)
                continue
            try:
                _edit(item, edit)
            except InputError as error:
                raise InputError(error.phrase, f"№ {number}") from error
            kept.append((number + 1.5 * edit.move, item))
        if not any(item.weight for _, item in kept):
            raise InputError(Phrase("A quiz needs at least one question with a weight above 0."))
        for position, (_, item) in enumerate(sorted(kept, key=lambda pair: pair[0]), start=1):
            item.position = position
        check_size(sum(item.count for _, item in kept))
        check_draws(session, quiz_id, issued.course.id)


def _edit(item: Item, edit: Edit) -> None:
    if edit.weight is not None:
        item.weight = float(read_number(edit.weight, MOST_WEIGHT))
    if edit.count is not None and not item.question_id:
        item.count = read_count(edit.count)
