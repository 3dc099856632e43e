"""A teacher's marks for single answers: essays need one, and any other answer may get one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, func, select

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Cause, Change, Issued, read_number
from esop.kit.course import Account, Database, NotFound, Person, Role
from esop.plugins.quiz.setting.access import find_quiz, quiz_to_change
from esop.plugins.quiz.setting.tables import Dropped
from esop.plugins.quiz.taking.keys import as_graded, versions_for
from esop.plugins.quiz.taking.reviewing import Reviewed
from esop.plugins.quiz.taking.scores import COUNTS, rescore
from esop.plugins.quiz.taking.tables import Attempt, Slot

PAGE_SIZE = 20
COMMENT_CHARACTERS = 5000


@dataclass(frozen=True)
class Marking:
    points: str  # as typed, out of the question's weight; empty takes the mark back
    comment: str = ""


@dataclass(frozen=True)
class Pile:
    issued: Issued
    waiting: int
    answers: list[tuple[str, Reviewed]]  # each with its author's name
    more: bool  # there is a next page


def count_waiting(session: Session, quiz_id: int) -> int:
    query = select(func.count()).select_from(Slot).join(Attempt).where(_waits(quiz_id))
    return session.exec(query).one()


def read_pile(db: Database, quiz_id: int, viewer: Person, now: datetime, page: int) -> Pile:
    """The answers that wait, one question after another."""
    query = (
        select(Slot, Account.name)
        .join(Attempt, col(Attempt.id) == Slot.attempt_id)
        .join(Account)
        .where(_waits(quiz_id))
        .order_by(col(Slot.question_id), col(Slot.attempt_id))
    )
    with db.reading() as session:
        _, issued = find_quiz(session, quiz_id, viewer, now, Role.ASSISTANT)
        rows = session.exec(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
        known, waiting = (
            versions_for(session, (s for s, _ in rows)),
            count_waiting(session, quiz_id),
        )
        answers = [(name, Reviewed(slot, *as_graded(slot, known))) for slot, name in rows]
        return Pile(issued, waiting, answers, waiting > page * PAGE_SIZE)


def mark_answers(
    db: Database,
    quiz_id: int,
    viewer: Person,
    markings: Mapping[tuple[int, int], Marking],
    now: datetime,
) -> None:
    """`markings` are by attempt and place. All are saved, or none."""
    with db.writing() as session:
        quiz_to_change(session, quiz_id, viewer, now, Role.ASSISTANT)
        for key, marking in markings.items():
            slot, attempt = session.get(Slot, key), session.get(Attempt, key[0])
            if not (slot and attempt and attempt.assignment_id == quiz_id and attempt.finished_at):
                raise NotFound
            try:
                _mark(slot, marking)
            except InputError as error:
                name = session.get_one(Account, attempt.account_id).name
                raise InputError(error.phrase, f"{name}, № {slot.place}") from error
        attempt_ids = {attempt_id for attempt_id, _ in markings}
        rescore(session, quiz_id, attempt_ids, Change(viewer.id, now, Cause.MARK))


def _mark(slot: Slot, marking: Marking) -> None:
    comment = marking.comment.replace("\r\n", "\n").replace("\0", "").strip()
    if len(comment) > COMMENT_CHARACTERS:
        limit = {"limit": COMMENT_CHARACTERS}
        raise InputError(Phrase("A comment may have {limit} characters at most.", limit))
    slot.mark, slot.comment = None, comment
    if marking.points.strip() and slot.weight:
        points = read_number(marking.points, Decimal(f"{slot.weight:.2f}"))
        slot.mark = min(1.0, float(points) / slot.weight)


def _waits(quiz_id: int) -> ColumnElement[bool]:
    dropped = select(Dropped.question_id).filter_by(quiz_id=quiz_id)
    return and_(
        *(Attempt.assignment_id == quiz_id, COUNTS, Slot.weight > 0),
        *(col(Slot.share).is_(None), col(Slot.mark).is_(None)),
        col(Slot.question_id).not_in(dropped),
    )
