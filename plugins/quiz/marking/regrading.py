"""Grading given answers again: by corrected keys, by today's weights, without some questions."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, select, update

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Cause, Change, Issued, scores_with
from esop.kit.course import Account, Database, Person, Result, Role
from esop.plugins.quiz.bank.store import Stored, newest, versions
from esop.plugins.quiz.outcome import Answered, shares_of
from esop.plugins.quiz.questions.model import Kind, answer_from_json
from esop.plugins.quiz.questions.scoring import score
from esop.plugins.quiz.setting.access import find_quiz, quiz_to_change
from esop.plugins.quiz.setting.tables import Dropped, Item
from esop.plugins.quiz.taking.keys import carry
from esop.plugins.quiz.taking.scores import dropped_from, gather, rescore
from esop.plugins.quiz.taking.tables import Attempt, Slot

MOVES_SHOWN = 100


@dataclass(frozen=True)
class Regrade:
    corrected: Collection[int]  # the versions to grade by; other questions keep their keys
    dropped: Collection[int]  # all the questions that are not to count


@dataclass(frozen=True)
class Used:
    """A question that some student was dealt."""

    newest: Stored
    dealt: int
    outdated: bool  # some answers are graded by an earlier version
    stranded: int  # answers that do not fit the corrected version, and keep their key


@dataclass(frozen=True)
class Move:
    account_id: int
    name: str
    before: float | None
    after: float | None
    mark: float | None  # a teacher's own, which stays in force


@dataclass(frozen=True)
class Preview:
    issued: Issued
    regrade: Regrade
    questions: list[Used]
    reweighed: bool  # some weights have changed since they were dealt
    pending: bool  # applying it would change something
    gain: int  # students
    lose: int
    moves: list[Move]  # the losses first
    left_out: int


@dataclass(frozen=True)
class _Work:
    """What a regrade comes to. Nothing is written yet."""

    used: list[Used]
    updates: list[dict[str, object]]  # of slots
    reweighed: bool
    answers: list[tuple[int, Answered]]  # of the attempts that count
    sittings: Mapping[int, int]  # by attempt


def preview_regrade(
    db: Database, quiz_id: int, viewer: Person, regrade: Regrade | None, now: datetime
) -> Preview:
    """With None, of taking every corrected question and dropping no more."""
    standing = select(Result, Account.name).join(Account).where(Result.assignment_id == quiz_id)
    with db.reading() as session:
        _, issued = find_quiz(session, quiz_id, viewer, now, Role.TEACHER)
        dropped, latest = dropped_from(session, quiz_id), _dealt(session, issued)
        regrade = regrade or Regrade({each.version_id for each in latest.values()}, dropped)
        work = _work_out(session, quiz_id, latest, regrade)
        finished = gather(work.sittings, work.answers, regrade.dropped)
        shares = zip(work.sittings.values(), shares_of(session, quiz_id, finished), strict=True)
        scores = scores_with(session, quiz_id, dict(shares))
        moves = [
            Move(result.account_id, name, result.score, scores[result.account_id], result.mark)
            for result, name in session.exec(standing)
            if scores.get(result.account_id, result.score) != result.score
        ]
    moves.sort(key=lambda move: (_gain(move), move.name))
    return Preview(
        *(issued, regrade, work.used, work.reweighed),
        pending=bool(work.updates) or dropped != set(regrade.dropped),
        gain=sum(_gain(move) > 0 for move in moves),
        lose=sum(_gain(move) < 0 for move in moves),
        moves=moves[:MOVES_SHOWN],
        left_out=max(0, len(moves) - MOVES_SHOWN),
    )


def apply_regrade(
    db: Database, quiz_id: int, viewer: Person, regrade: Regrade, now: datetime
) -> None:
    """Open attempts take it too. A teacher's marks, for an answer or for the quiz, stay."""
    with db.writing() as session:
        _, issued = quiz_to_change(session, quiz_id, viewer, now)
        latest = _dealt(session, issued)
        if not set(regrade.corrected) <= {each.version_id for each in latest.values()}:
            raise InputError(
                Phrase("A question was edited after the preview. Look at the preview again.")
            )
        work = _work_out(session, quiz_id, latest, regrade)
        if work.used and all(each.newest.question_id in regrade.dropped for each in work.used):
            raise InputError(Phrase("At least one question must still count."))
        if work.updates:
            session.execute(update(Slot), work.updates)
        session.exec(delete(Dropped).filter_by(quiz_id=quiz_id))
        for question_id in latest.keys() & set(regrade.dropped):
            session.add(Dropped(quiz_id=quiz_id, question_id=question_id))
        rescore(session, quiz_id, change=Change(viewer.id, now, Cause.REJUDGE))


def _gain(move: Move) -> float:
    return 0 if move.before is None or move.after is None else move.after - move.before


def _dealt(session: Session, issued: Issued) -> dict[int, Stored]:
    """The newest versions of the questions that students were dealt, or that are dropped."""
    query = select(Slot.question_id).join(Attempt).filter_by(assignment_id=issued.id, preview=False)
    ids = {*session.exec(query.distinct()), *dropped_from(session, issued.id)}
    return newest(session, issued.course.id, ids)


def _work_out(
    session: Session, quiz_id: int, latest: Mapping[int, Stored], regrade: Regrade
) -> _Work:
    columns = (
        *(Slot.attempt_id, Slot.place, Slot.question_id, Slot.version_id, Slot.key_id),
        *(Slot.weight, Slot.answer, Slot.share, Slot.mark, Attempt.sitting_id),
    )
    rows = session.execute(
        select_columns(*map(col, columns), col(Item.weight).label("new_weight"))
        .join(Attempt, col(Attempt.id) == Slot.attempt_id)
        .outerjoin(Item, col(Item.id) == Slot.item_id)
        .where(col(Attempt.assignment_id) == quiz_id, ~col(Attempt.preview))
        .order_by(col(Slot.attempt_id), col(Slot.place))
    ).all()
    shown = versions(session, {row.version_id for row in rows})
    updates: list[dict[str, object]] = []
    answers, outdated, reweighed = [], set(), False
    stranded = Counter[int]()
    for attempt_id, place, question_id, version_id, key_id, *rest in rows:
        old_weight, given, share, mark, sitting_id, new_weight = rest
        new, asked, new_key_id = latest[question_id], shown[version_id].question, key_id
        weight = old_weight if new_weight is None or asked.kind is Kind.DESCRIPTION else new_weight
        if key_id != new.version_id:
            outdated.add(question_id)
            carried = carry(answer_from_json(given), asked, new.question)
            stranded[question_id] += carried is None
            if carried is not None and new.version_id in regrade.corrected:
                new_key_id, share = new.version_id, score(new.question, carried)
        if (new_key_id, weight) != (key_id, old_weight):
            changed = {"key_id": new_key_id, "weight": weight, "share": share}
            updates.append({"attempt_id": attempt_id, "place": place, **changed})
            reweighed |= weight != old_weight
        if sitting_id:
            answers.append(
                (attempt_id, Answered(question_id, weight, share if mark is None else mark))
            )
    dealt = Counter(row.question_id for row in rows)
    used = [
        Used(stored, dealt[id_], id_ in outdated, stranded[id_])
        for id_, stored in latest.items()
        if stored.question.kind is not Kind.DESCRIPTION
    ]
    sittings = {row.attempt_id: row.sitting_id for row in rows if row.sitting_id}
    return _Work(used, updates, reweighed, answers, sittings)
