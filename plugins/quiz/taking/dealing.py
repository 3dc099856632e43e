"""Choosing an attempt's questions and their order."""

from collections.abc import Sequence
from random import Random

from sqlmodel import Session, col, select

from esop.plugins.quiz.bank.store import drawable, newest
from esop.plugins.quiz.questions.model import Kind
from esop.plugins.quiz.setting.tables import Item, Quiz
from esop.plugins.quiz.taking.scores import dropped_from
from esop.plugins.quiz.taking.tables import Slot


def items_of(session: Session, quiz_id: int) -> Sequence[Item]:
    query = select(Item).filter_by(quiz_id=quiz_id)
    return session.exec(query.order_by(col(Item.position), col(Item.id))).all()


def draw(
    session: Session, quiz_id: int, course_id: int, random: Random
) -> list[tuple[Item, list[int]]]:
    """Each item with its questions, none twice. A draw gets fewer if its category has run short."""
    items, dropped = items_of(session, quiz_id), dropped_from(session, quiz_id)
    fixed = {item.id: item.question_id for item in items if item.question_id}
    drawn = {id_: [] if question in dropped else [question] for id_, question in fixed.items()}
    taken = {*fixed.values(), *dropped}
    draws = (item for item in items if item.id not in fixed)
    # A category goes before its parent, which would otherwise take its questions.
    for item in sorted(draws, key=lambda item: -len(item.category)):
        left = [id_ for id_ in drawable(session, course_id, item.category) if id_ not in taken]
        drawn[item.id] = random.sample(left, min(item.count, len(left)))
        taken.update(drawn[item.id])
    return [(item, drawn[item.id]) for item in items]


def deal(
    session: Session, quiz: Quiz, course_id: int, attempt_id: int, random: Random
) -> list[Slot]:
    """A description stays in its place, and questions are shuffled only between two of them."""
    drawn = draw(session, quiz.id, course_id, random)
    stored = newest(session, course_id, [id_ for _, ids in drawn for id_ in ids])
    sections: list[list[tuple[Item, int]]] = [[]]
    for item, ids in drawn:
        for id_ in ids:
            if stored[id_].question.kind is Kind.DESCRIPTION:
                sections += [[(item, id_)], []]
            else:
                sections[-1].append((item, id_))
    if quiz.shuffle_questions:
        for section in sections:
            random.shuffle(section)
    return [
        Slot(
            attempt_id=attempt_id,
            place=place,
            item_id=item.id,
            question_id=id_,
            version_id=stored[id_].version_id,
            key_id=stored[id_].version_id,
            weight=0 if stored[id_].question.kind is Kind.DESCRIPTION else item.weight,
            seed=random.getrandbits(31) if quiz.shuffle_options else None,
        )
        for place, (item, id_) in enumerate((each for part in sections for each in part), start=1)
    ]
