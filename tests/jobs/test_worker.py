import threading
from collections.abc import Iterator
from datetime import UTC, datetime

import pytest
from classroom import RIGHT, Classroom
from serving import wait_for

from esop.contracts import Verdict
from esop.course.reports import report_on
from esop.course.tables import PassportVersion
from esop.jobs.worker import Worker
from esop.judge import Judge


@pytest.fixture
def worker(room: Classroom, judge: Judge) -> Iterator[Worker]:
    worker = Worker(room.db, judge, "test", 2, lambda: datetime.now(UTC))
    thread = threading.Thread(target=worker.run)
    thread.start()
    yield worker
    worker.stop()
    thread.join()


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
