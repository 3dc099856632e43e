"""What stands beside a verdict: the figures and advice, and for staff the suggestion."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from esop.contracts import Advice, Figure, Phrase
from esop.kit.course import (
    Assignment,
    Database,
    NotFound,
    Person,
    Place,
    Result,
    Submission,
    place_in,
)
from esop.kit.marking import role_needed
from esop.kit.sources import PassportVersion
from esop.measuring import known_figures, known_metrics
from esop.plugins.marks.chores import MEASURE, is_pending
from esop.plugins.marks.criteria import (
    COMPLEXITY,
    MEASUREMENT,
    TESTS,
    TIME,
    Figures,
    criteria,
    figures_of,
)
from esop.plugins.marks.norms import NORMS, Norms
from esop.plugins.marks.settings import load_settings
from esop.plugins.marks.sheets import Row, find_picks, find_rows
from esop.plugins.marks.tables import Measure, Norm
from esop.plugins.marks.timing import is_too_fast


@dataclass(frozen=True)
class Line:
    figure: Figure
    own: float | None
    of_class: float | None
    of_reference: float | None


@dataclass(frozen=True)
class Feedback:
    unmeasured: Phrase | None
    main: list[Line]
    others: list[tuple[Phrase, list[Line]]]  # under each metric's title
    advice: list[Advice]
    other_reference: bool  # the reference solution is in another language
    too_fast: bool  # this and the next are for staff only
    faults: dict[str, str]


@dataclass(frozen=True)
class Marking:
    course: Place
    assignment_id: int
    points: float
    row: Row
    next_pick: Row | None


def find_feedback(db: Database, submission_id: int, viewer: Person) -> tuple[Feedback | None, bool]:
    """Also whether it is yet to come."""
    with db.reading() as session:
        submission, assignment, course = _find(session, submission_id, viewer)
        problem = select(PassportVersion.problem_id).filter_by(id=submission.version_id)
        norm = session.get(Norm, (assignment.id, session.exec(problem).one()))
        measure = session.get(Measure, submission_id)
        pending = submission.verdict is None or is_pending(MEASURE, session, assignment.id)
        if measure is None or (norm is None and pending):
            return None, pending
        settings = load_settings(session, course.id)

    measurement, timed = (
        MEASUREMENT.validate_json(measure.measurement_json),
        settings.times(assignment.id),
    )
    own = figures_of(measurement, measure.minutes if timed else None, settings.parts)
    norms = NORMS.validate_json(norm.norms_json) if norm else Norms()
    usual: Figures = norms.of_class(submission.language)
    reference = norms.of_reference(submission.language)

    def line(name: str, figure: Figure) -> Line:
        return Line(figure, own.get(name), usual.get(name), reference.get(name))

    shown = {*own, TIME} - {TESTS} if timed else own
    rest = {n: each for n, each in known_figures().items() if n in own and n not in criteria()}
    others = [
        (metric.title, [line(n, each) for n, each in rest.items() if n.startswith(f"{name}.")])
        for name, metric in known_metrics().items()
    ]
    advice = [each for reading in measurement.readings.values() for each in reading.advice]
    return Feedback(
        measurement.unmeasured,
        [line(name, figure) for name, figure in criteria().items() if name in shown],
        [(title, lines) for title, lines in others if lines],
        sorted(advice, key=lambda each: each.line or 0),
        bool(reference) and submission.language not in norms.references,
        course.staff and is_too_fast(own.get(TIME), usual.get(TIME), own.get(COMPLEXITY)),
        dict(measurement.faults) if course.staff else {},
    ), False


def find_marking(db: Database, submission_id: int, viewer: Person, now: datetime) -> Marking | None:
    """None unless staff are asking about a student's attempt that counts."""
    with db.reading() as session:
        submission, assignment, course = _find(session, submission_id, viewer)
        if not course.staff:
            return None
        theirs = col(Result.account_id) == submission.account_id
        for row in find_rows(session, assignment, now, theirs):
            if row.submission_id == submission_id:
                picks = find_picks(session, assignment, now)
                others = (each for each in picks if each.submission_id != submission_id)
                return Marking(course, assignment.id, assignment.points, row, next(others, None))
        return None


def _find(
    session: Session, submission_id: int, viewer: Person
) -> tuple[Submission, Assignment, Place]:
    if (submission := session.get(Submission, submission_id)) is None:
        raise NotFound
    assignment = session.get_one(Assignment, submission.assignment_id)
    role = role_needed(submission.account_id, viewer)
    return submission, assignment, place_in(session, assignment.course_id, viewer, role)
