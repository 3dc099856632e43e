"""The chore that suggests a mark for each student of an assignment."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlmodel import col, delete, insert, select

from esop.contracts import InputError, Verdict
from esop.kit.course import Assignment, Errand, Membership, Result
from esop.kit.marking import studies_in
from esop.learning import MarkModel, choose_rows, parse_model
from esop.plugins.marks.cells import Doubt, count_shelves
from esop.plugins.marks.criteria import COMPLEXITY, LATE, TIME, Figures
from esop.plugins.marks.estimates import Estimate, by_model, by_rubric
from esop.plugins.marks.examples import ROLES, table_of
from esop.plugins.marks.norms import Norms, load_norms
from esop.plugins.marks.report import Report, load_report
from esop.plugins.marks.settings import Settings, load_settings
from esop.plugins.marks.tables import Suggestion, Tally, Training
from esop.plugins.marks.timing import is_too_fast
from esop.plugins.marks.works import Work, load_own_marks, load_works

PICKS = 5
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def run(errand: Errand) -> None:
    with errand.db.reading() as session:
        if (assignment := session.get(Assignment, errand.subject)) is None:
            return
        settings = load_settings(session, errand.course_id)
        works = load_works(session, assignment, settings)
        norms, own = load_norms(session, assignment.id), load_own_marks(session, assignment.id)
        report = load_report(session, errand.course_id)
        saved = session.exec(select(Training.model).filter_by(course_id=errand.course_id)).first()
        cells = select(Result.account_id).filter_by(assignment_id=assignment.id, mark=None)
        members = select(Membership.account_id).where(studies_in(errand.course_id))
        unmarked = set(session.exec(cells.where(col(Result.account_id).in_(members))))

    usual = [norms.get(work.problem_id, Norms()) for work in works]
    scaled = [each.scale(w.language, w.figures) for each, w in zip(usual, works, strict=True)]
    if saved and works:
        estimates = list(by_model(scaled, parse_model(MarkModel, saved), report))
    else:
        estimates = [by_rubric(each, settings.rubric, report) for each in scaled]
    teachable = {
        work.account_id: each
        for work, each in zip(works, scaled, strict=True)
        if work.account_id in unmarked and work.measured and work.share_kept == 1
    }
    picks = _pick(teachable, report)
    rows = [
        {
            **_in_points(assignment, work, estimate),
            "learnt": bool(saved),
            "doubt": _doubt(work, its_norms, estimate, settings) or "",
            "open_until": _open_until(work),
            "pick": picks.index(work.account_id) if work.account_id in picks else None,
            "resent": (mark := own.get(work.account_id)) is not None
            and mark.given_at < work.attempt.received_at,
        }
        for work, its_norms, estimate in zip(works, usual, estimates, strict=True)
    ]
    with errand.db.writing() as session:
        session.exec(delete(Suggestion).where(col(Suggestion.assignment_id) == assignment.id))
        if rows:
            session.connection().execute(insert(Suggestion), rows)
        session.merge(Tally(assignment_id=assignment.id, counts=count_shelves(session, assignment)))


def _pick(programs: Mapping[int, Figures], report: Report) -> Sequence[int]:
    """The accounts whose marks would teach most."""
    accounts = list(programs)
    if len(accounts) < 2:
        return accounts
    try:
        places = choose_rows(table_of(report.examples, list(programs.values())), ROLES, PICKS)
    except InputError:  # the programs are all alike
        return accounts[:1]
    return [accounts[place - len(report.examples)] for place in places]


def _in_points(assignment: Assignment, work: Work, estimate: Estimate) -> dict[str, Any]:
    points, kept = assignment.points, work.share_kept
    digits = 0 if points >= 50 else 1 if points >= 5 else 2  # no finer than a teacher marks

    def mark(share: float) -> float:
        return min(points, round(share * points * kept, digits))

    parts = {name: share * points for name, share in estimate.parts.items()}
    if kept < 1:
        parts[LATE] = estimate.share * points * (kept - 1)
    return {
        "assignment_id": assignment.id,
        "account_id": work.account_id,
        "submission_id": work.attempt.id,
        "score": work.score,
        "points": points,
        "mark": mark(estimate.share),
        "low": mark(estimate.low),
        "high": mark(estimate.high),
        "parts": {name: round(part, digits + 1) + 0.0 for name, part in parts.items()},
        "penalty": round(100 * (1 - kept), 2),
    }


def _doubt(work: Work, norms: Norms, estimate: Estimate, settings: Settings) -> Doubt | None:
    usual = norms.of_class(work.language).get(TIME)
    if is_too_fast(work.figures.get(TIME), usual, work.figures.get(COMPLEXITY)):
        return Doubt.FAST
    if any(each.verdict is Verdict.JE for each in work.attempts):
        return Doubt.UNJUDGED
    if not work.measured:
        return Doubt.UNMEASURED
    reach = max(estimate.share - estimate.low, estimate.high - estimate.share)
    return estimate.doubt or (Doubt.WIDE if 100 * reach > settings.allowed_error + 1e-6 else None)


def _open_until(work: Work) -> datetime | None:
    if work.attempt.share >= 1 or work.terms.attempts_left(len(work.attempts)) == 0:
        return None
    return work.terms.closes_at or _NEVER
