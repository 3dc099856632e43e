"""An answer is given to one version of a question, and may be graded by a corrected one."""

from collections.abc import Iterable, Mapping, Sequence

from sqlmodel import Session

from esop.plugins.quiz.bank.store import Stored, versions
from esop.plugins.quiz.questions.model import (
    CHOICES,
    TYPED,
    UNMATCHED,
    Answer,
    Kind,
    Question,
    answer_from_json,
)
from esop.plugins.quiz.taking.tables import Slot


def versions_for(session: Session, slots: Iterable[Slot]) -> dict[int, Stored]:
    return versions(session, {id_ for slot in slots for id_ in (slot.version_id, slot.key_id)})


def as_graded(slot: Slot, known: Mapping[int, Stored]) -> tuple[Question, Answer]:
    """The version that grades the slot, and the answer in terms of its options."""
    shown, answer = known[slot.version_id].question, answer_from_json(slot.answer)
    if slot.key_id != slot.version_id:
        key = known[slot.key_id].question
        if (carried := carry(answer, shown, key)) is not None:
            return key, carried
    return shown, answer


def carry(answer: Answer, old: Question, new: Question) -> Answer | None:
    """The same answer to the new version; None if that asks what the student was not asked."""
    if old.kind in TYPED and new.kind in TYPED:
        return answer
    options = _follow(*([each.text.source for each in q.options] for q in (old, new)))
    if old.kind in CHOICES and new.kind in CHOICES:
        picked = sorted({options[index] for index in answer.picked if index in options})
        too_many = len(picked) > 1 and new.kind is not Kind.MULTIPLE
        return None if too_many or len(picked) < len(answer.picked) else Answer(tuple(picked))
    if old.kind is not Kind.MATCHING or new.kind is not Kind.MATCHING:
        return answer if old.kind is new.kind else None
    matches = _follow(*([each.match for each in q.options] for q in (old, new)))
    matches[UNMATCHED] = UNMATCHED
    old_pairs, new_pairs = ([i for i, o in enumerate(q.options) if o.text] for q in (old, new))
    chosen = dict(zip(old_pairs, answer.picked, strict=False))
    given = {options.get(pair): matches.get(chosen.get(pair, UNMATCHED)) for pair in old_pairs}
    kept = [match for pair in new_pairs if (match := given.get(pair)) is not None]
    return Answer(tuple(kept)) if len(kept) == len(new_pairs) else None


def _follow(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Where each text went: to the same text, or else to its own place if that was reworded."""
    places = {}
    for index, text in enumerate(old):
        if text in new[index : index + 1]:
            places[index] = index
        elif text in new:
            places[index] = new.index(text)
        elif len(old) == len(new) and new[index] not in old:
            places[index] = index
    return places
