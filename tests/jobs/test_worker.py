import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from classroom import NOON, RIGHT, Classroom
from serving import wait_for
from sqlmodel import select

from esop.contracts import Verdict
from esop.course.blobs import store_blob
from esop.course.reports import report_on
from esop.course.tables import PassportVersion, Priority, Status, Trial
from esop.course.trials import queue_trial
from esop.jobs.worker import Worker
from esop.judge import Judge


@contextmanager
def working(room: Classroom, judge: Judge, threads: int) -> Iterator[Worker]:
    worker = Worker(room.db, judge, "test", threads, lambda: datetime.now(UTC))
    thread = threading.Thread(target=worker.run)
    thread.start()
    try:
        yield worker
    finally:
        worker.stop()
        thread.join()


@pytest.fixture
def worker(room: Classroom, judge: Judge) -> Iterator[Worker]:
    with working(room, judge, threads=2) as worker:
        yield worker


@pytest.mark.usefixtures("worker")
def test_a_job_whose_message_was_lost_is_judged_and_shows_its_progress(room: Classroom) -> None:
    slow_on_the_second = (
        "import time\na, b = map(int, input().split())\ntime.sleep(a > 1)\nprint(a + b)"
    )
    submission = room.submit(slow_on_the_second)
    wait_for(lambda: report_on(room.db, submission, room.ann).tests)
    halfway = report_on(room.db, submission, room.ann)
    assert (halfway.summary.status, list(halfway.tests)) == ("running", [1])
    assert wait_for(lambda: report_on(room.db, submission, room.ann).summary.verdict) is Verdict.AC


def test_j18_an_exception_is_recorded_and_the_next_try_gives_the_verdict(
    room: Classroom, worker: Worker
) -> None:
    def set_files(files: dict[str, str]) -> dict[str, str]:
        with room.db.writing() as session:
            version = session.get_one(PassportVersion, 1)
            before, version.files = version.files, files
        return before

    whole = set_files({})
    submission = room.submit(RIGHT)
    worker.wake()
    assert "passport.toml" in wait_for(lambda: report_on(room.db, submission, room.tom).faults)[0]
    set_files(whole)
    assert wait_for(lambda: report_on(room.db, submission, room.ann).summary.verdict) is Verdict.AC


def test_live_work_passes_background_jobs_that_would_hold_every_core(room: Classroom) -> None:
    sleeper = b"import time\ntime.sleep(1.5)"
    with room.db.writing() as session:
        sent = {"file_name": "a.py", "language": "python", "asked_at": NOON, "version_id": 1}
        for _ in range(4):
            digest = store_blob(session, sleeper)
            trial = Trial(account_id=room.tom.id, source_digest=digest, **sent)
            queue_trial(session, trial, NOON, Priority.BACKGROUND)

    def statuses() -> list[Status]:
        with room.db.reading() as session:
            return list(session.exec(select(Trial.status).order_by(Trial.id)))

    with Judge(None, jobs=2) as judge, working(room, judge, threads=4) as worker:
        wait_for(lambda: "running" in statuses())
        submission = room.submit(RIGHT)
        worker.wake()
        wait_for(lambda: report_on(room.db, submission, room.ann).summary.verdict)
        assert statuses() == ["running", "queued", "queued", "queued"]
