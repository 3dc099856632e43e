"""Turning suggestions into marks, through the course's own marking and its log."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from esop.kit.course import Database, Person, Role, place_to_change
from esop.kit.marking import Cause, Change, set_mark
from esop.plugins.marks.cells import ACCEPTABLE, is_confident, program_assignment, select_cells
from esop.plugins.marks.tables import Acceptance, Suggestion

_BATCH = 100  # marks in one transaction, which verdicts wait for


@dataclass(frozen=True)
class Offer:
    """Suggestions as their accepter saw them."""

    marks: Mapping[int, float]  # by submission
    reason: Callable[[float], str]  # for the student, given the late penalty in percent
    confident_only: bool = False


def accept(db: Database, assignment_id: int, viewer: Person, offer: Offer, now: datetime) -> int:
    """Return how many became marks. One that has changed, or met a teacher's mark, does not."""
    ids, accepted = sorted(offer.marks), 0
    allowed = is_confident(now) if offer.confident_only else ACCEPTABLE
    for start in range(0, len(ids) or 1, _BATCH):
        with db.writing() as session:
            assignment = program_assignment(session, assignment_id)
            place_to_change(session, assignment.course_id, viewer, Role.ASSISTANT)
            chosen = col(Suggestion.submission_id).in_(ids[start : start + _BATCH])
            query = select_cells(assignment, Suggestion).where(allowed, chosen)
            for each in session.scalars(query).all():
                if each.mark == offer.marks[each.submission_id]:
                    change = Change(viewer.id, now, Cause.MARK, offer.reason(each.penalty))
                    set_mark(session, assignment_id, each.account_id, each.mark, change)
                    kept = each.model_dump(include=set(Acceptance.model_fields))
                    session.merge(Acceptance(**kept, reason=change.reason))
                    accepted += 1
    return accepted
