"""The chore that measures an assignment's judged submissions, and finds what is usual."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, delete, insert, or_, select

from esop.contracts import InputError
from esop.kit.course import Assignment, Errand, Submission
from esop.kit.marking import AssignmentKind
from esop.kit.sources import (
    PassportVersion,
    PoolEntry,
    Source,
    load_blobs,
    newest_version,
    read_source,
)
from esop.measuring import known_metrics, measure
from esop.plugins.marks.chores import MEASURE, SUGGEST, TRAIN
from esop.plugins.marks.criteria import MEASUREMENT, figures_of
from esop.plugins.marks.norms import NORMS, Sample, find_norms
from esop.plugins.marks.settings import Settings, load_settings
from esop.plugins.marks.tables import Measure, Norm, Stretch
from esop.plugins.marks.timing import active_minutes
from esop.plugins.marks.works import load_works

_BATCH = 200  # submissions in one run; then other assignments get a turn
_REFERENCES = "solutions/accepted/"


def run(errand: Errand) -> None:
    with errand.db.reading() as session:
        assignment = session.get(Assignment, errand.subject)
        if assignment is None or assignment.kind is not AssignmentKind.PROGRAM:
            return
        measures = _measure_batch(session, assignment.id)
    if measures:
        with errand.db.writing() as session:
            ids = [each["submission_id"] for each in measures]
            session.exec(delete(Measure).where(col(Measure.submission_id).in_(ids)))
            session.execute(insert(Measure), measures)
            if len(measures) == _BATCH:
                MEASURE.ask(session, errand.course_id, assignment.id)
                return
    with errand.db.reading() as session:
        norms = list(_find_norms(session, assignment))
    with errand.db.writing() as session:
        session.exec(delete(Norm).where(col(Norm.assignment_id) == assignment.id))
        session.add_all(norms)
        TRAIN.ask(session, errand.course_id, errand.course_id)
        SUGGEST.ask(session, errand.course_id, assignment.id)


def _measure_batch(session: Session, assignment_id: int) -> list[dict[str, object]]:
    """The newest first, as their authors may be looking."""
    metrics = ",".join(known_metrics())
    columns = ("id", "account_id", "received_at", "file_name", "language", "source_digest")
    query = (
        select_columns(*(getattr(Submission, name) for name in columns))
        .outerjoin(Measure)
        .where(col(Submission.assignment_id) == assignment_id, col(Submission.verdict).is_not(None))
        .where(or_(col(Measure.metrics).is_(None), Measure.metrics != metrics))
        .order_by(col(Submission.id).desc())
    )
    rows = session.execute(query.limit(_BATCH)).all()
    authors = {row.account_id for row in rows}
    stretches, sent = defaultdict(list), defaultdict(list)
    signs = select(Stretch).filter_by(assignment_id=assignment_id)
    for each in session.exec(signs.where(col(Stretch.account_id).in_(authors))):
        stretches[each.account_id].append((each.began_at, each.ended_at))
    times = select(Submission.account_id, Submission.received_at).where(
        Submission.assignment_id == assignment_id, col(Submission.account_id).in_(stretches)
    )
    for account_id, at in session.exec(times):
        sent[account_id].append(at)
    texts = load_blobs(session, (row.source_digest for row in rows))
    return [
        {
            "submission_id": submission_id,
            "metrics": metrics,
            "minutes": active_minutes(stretches[author], sent[author], at),
            "measurement_json": _measure(Source(name, language, texts[digest].decode())),
        }
        for submission_id, author, at, name, language, digest in rows
    ]


@lru_cache(maxsize=256)  # the reference solutions come again after each verdict
def _measure(source: Source) -> str:
    return MEASUREMENT.dump_json(measure([source])).decode()


def _find_norms(session: Session, assignment: Assignment) -> Iterator[Norm]:
    settings = load_settings(session, assignment.course_id)
    pool = select(PoolEntry.problem_id).filter_by(assignment_id=assignment.id)
    programs: dict[int, list[Sample]] = {problem_id: [] for problem_id in session.exec(pool)}
    for work in load_works(session, assignment, settings):
        programs.setdefault(work.problem_id, []).append((work.language, work.figures))
    for problem_id, samples in programs.items():
        norms = find_norms(samples, _references(session, problem_id, settings))
        text = NORMS.dump_json(norms).decode()
        yield Norm(assignment_id=assignment.id, problem_id=problem_id, norms_json=text)


def _references(session: Session, problem_id: int, settings: Settings) -> Sequence[Sample]:
    version = select(PassportVersion.files).where(PassportVersion.id == newest_version(problem_id))
    files = session.exec(version).first() or {}
    digests = {path: digest for path, digest in files.items() if path.startswith(_REFERENCES)}
    contents, samples = load_blobs(session, digests.values()), []
    for path, digest in digests.items():
        with suppress(InputError):  # it is in no language that is installed
            source = read_source(path, contents[digest])
            measurement = MEASUREMENT.validate_json(_measure(source))
            samples.append((source.language, figures_of(measurement, None, settings.parts)))
    return samples
