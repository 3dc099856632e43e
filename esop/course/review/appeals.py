"""A student asks for a mark to be looked at again, and staff answer."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, func, select, update

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.allowances import RateLimit
from esop.course.courses import Place, place_in
from esop.course.database import Database
from esop.course.review.cells import Cell, cell_to_change, find_cell
from esop.course.review.filters import PAGE_SIZE
from esop.course.review.marks import Marking, apply_marking
from esop.course.review.texts import accept_text
from esop.course.tables import Account, Assignment, Role
from esop.course.tables.review import Appeal

APPEALS = RateLimit("appeal", burst=10, refill=timedelta(minutes=10))
MAX_APPEALS = 10  # in one cell

_OPEN = col(Appeal.answered_at).is_(None)


@dataclass(frozen=True)
class Case:
    """An appeal, and the answer if it has one."""

    id: int
    assignment_id: int
    title: str
    max_points: float
    account_id: int
    student: str
    opened_at: datetime
    text: str
    before: float | None
    answered_at: datetime | None
    answered_by: str | None
    answer: str
    after: float | None
    unread: bool


@dataclass(frozen=True)
class Queue:
    course: Place
    waiting: int
    cases: list[Case]
    more: bool  # there is a next page


@dataclass(frozen=True)
class Answer:
    appeal_id: int
    text: str  # also the reason for a new mark
    mark: str = ""  # as typed; an empty one leaves the points as they are
    revision: int | None = None  # see `Marking`


def open_appeal(db: Database, assignment_id: int, viewer: Person, text: str, now: datetime) -> int:
    """Appeal the viewer's own points. Sent twice, it is one appeal."""
    with db.writing() as session:
        cell = cell_to_change(session, assignment_id, viewer.id, viewer, now, Role.STUDENT)
        text = accept_text(text, Phrase("The appeal is empty. Say what is wrong with the mark."))
        earlier = cases_in(session, cell)
        if earlier and earlier[-1].answered_at is None:
            if earlier[-1].text == text:
                return earlier[-1].id
            raise InputError(
                Phrase("You have an open appeal here. Wait for the answer, or withdraw it first.")
            )
        if len(earlier) >= MAX_APPEALS:
            full = Phrase(
                "One mark can be appealed {limit} times at most. Talk to your teacher.",
                {"limit": MAX_APPEALS},
            )
            raise InputError(full)
        APPEALS.spend(session, str(viewer.id), now)
        appeal = Appeal(
            course_id=cell.course.id,
            assignment_id=assignment_id,
            account_id=viewer.id,
            opened_at=now,
            text=text,
            before=cell.points,
        )
        session.add(appeal)
        session.flush()
        return appeal.id


def withdraw_appeal(db: Database, assignment_id: int, viewer: Person, now: datetime) -> None:
    """Remove the viewer's open appeal, if there is one."""
    with db.writing() as session:
        cell_to_change(session, assignment_id, viewer.id, viewer, now, Role.STUDENT)
        own = delete(Appeal).filter_by(assignment_id=assignment_id, account_id=viewer.id)
        session.exec(own.where(_OPEN))


def answer_appeal(
    db: Database, assignment_id: int, account_id: int, viewer: Person, answer: Answer, now: datetime
) -> None:
    """Close an appeal and, if the answer has a mark, give it: both happen or neither."""
    query = select(Appeal).filter_by(
        id=answer.appeal_id, assignment_id=assignment_id, account_id=account_id
    )
    with db.writing() as session:
        cell = cell_to_change(session, assignment_id, account_id, viewer, now, Role.ASSISTANT)
        text = accept_text(answer.text, Phrase("The answer is empty. Tell the student why."))
        appeal = session.exec(query.with_for_update()).first()
        if appeal is None:
            raise InputError(Phrase("The student has withdrawn this appeal, so nothing was saved."))
        if (appeal.answered_by, appeal.answer) == (viewer.id, text):
            return
        if appeal.answered_at is not None:
            raise InputError(Phrase("This appeal has been answered already, so nothing was saved."))
        if answer.mark.strip():
            apply_marking(session, cell, viewer, Marking(answer.mark, text, answer.revision), now)
        appeal.answered_at, appeal.answered_by, appeal.answer = now, viewer.id, text
        appeal.after = find_cell(session, assignment_id, account_id, viewer, now).points
        appeal.unread = True


def list_appeals(
    db: Database, course_id: int, viewer: Person, *, answered: bool = False, page: int = 1
) -> Queue:
    """The open ones, longest waiting first; or the answered ones, latest first."""
    chosen = _cases().where(col(Appeal.course_id) == course_id, ~_OPEN if answered else _OPEN)
    order = col(Appeal.answered_at).desc() if answered else col(Appeal.id)
    query = chosen.order_by(order).offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    waiting = select(func.count()).where(Appeal.course_id == course_id, _OPEN)
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        cases = [Case(*row) for row in session.execute(query)]
        return Queue(course, session.exec(waiting).one(), cases[:PAGE_SIZE], len(cases) > PAGE_SIZE)


def cases_in(session: Session, cell: Cell) -> list[Case]:
    """Oldest first, so only the last may be open."""
    query = _cases().where(
        col(Appeal.assignment_id) == cell.assignment_id, col(Appeal.account_id) == cell.member.id
    )
    return [Case(*row) for row in session.execute(query.order_by(col(Appeal.id)))]


def note_answers_read(db: Database, cases: list[Case], viewer: Person) -> None:
    if new := [case.id for case in cases if case.unread and case.account_id == viewer.id]:
        with db.writing() as session:
            session.exec(update(Appeal).where(col(Appeal.id).in_(new)).values(unread=False))


def _cases() -> Select[*tuple[Any, ...]]:
    answerer = aliased(Account)
    columns = (
        *(Appeal.id, Appeal.assignment_id, Assignment.title, Assignment.points),
        *(Appeal.account_id, Account.name, Appeal.opened_at, Appeal.text, Appeal.before),
        *(Appeal.answered_at, answerer.name, Appeal.answer, Appeal.after, Appeal.unread),
    )
    return (
        select_columns(*map(col, columns))
        .join(Assignment, col(Assignment.id) == Appeal.assignment_id)
        .join(Account, col(Account.id) == Appeal.account_id)
        .outerjoin(answerer, col(answerer.id) == Appeal.answered_by)
    )
