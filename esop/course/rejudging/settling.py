"""Joining a rejudge's run to the results that needed none."""

from sqlalchemy import update
from sqlmodel import Session, select

from esop.contracts import Verdict
from esop.course.blobs import load_blob
from esop.course.judgements import columns_of
from esop.course.outlines import load_outline
from esop.course.reports import PROGRESS
from esop.course.tables import Trial
from esop.course.tables.rejudges import Alternative
from esop.judge import Judgement, Source, conclude


def settle(session: Session, trial: Trial, run: Judgement) -> None:
    """Give its new judgement to each submission that waits for the trial, which then goes."""
    outline = load_outline(session, trial.version_id)
    text = load_blob(session, trial.source_digest).decode()
    source = Source(trial.file_name, trial.language, text)

    def outcome(reused: str) -> dict[str, object]:
        if run.verdict is Verdict.JE:
            return {"fault": run.fault}
        if not run.tests:  # it did not compile
            return columns_of(run)
        fresh = dict(zip(trial.only_tests or (), run.tests, strict=True))
        tests = fresh | PROGRESS.validate_json(reused)
        return columns_of(conclude(outline, source, tuple(tests[n] for n in sorted(tests))))

    query = select(Alternative.id, Alternative.reused).where(Alternative.trial_id == trial.id)
    rows = [
        {"id": row_id, "trial_id": None, "reused": None, **outcome(reused or "{}")}
        for row_id, reused in session.exec(query).all()
    ]
    session.execute(update(Alternative), rows)
    session.delete(trial)
