"""Threads that claim jobs and judge them, all with one judge."""

import logging
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from esop.course.database import Database
from esop.course.tables import Priority
from esop.course.trials import narrow
from esop.jobs import leases
from esop.jobs.passports import PassportCache
from esop.judge import Judge, Judgement, TestResult
from esop.judge.judge import OnTest
from esop.passport import Passport

TICK_SECONDS = 0.25  # how often progress is published
LOOK_SECONDS = 1.0  # how often to look for retries, lapsed leases and jobs whose message was lost
DRAIN_SECONDS = 3.0  # how long a stop waits for running jobs before it hands them back

log = logging.getLogger(__name__)


@dataclass
class _Run:
    claim: leases.Claim
    renewed_at: datetime
    tests: dict[int, TestResult] = field(default_factory=dict)
    published: int = 0


def judge_claim(
    judge: Judge, claim: leases.Claim, passport: Passport, on_test: OnTest | None = None
) -> tuple[Judgement, dict[str, bytes]]:
    """Return the judgement, and the outputs if the claim's trial collects them."""
    outputs: dict[str, bytes] = {}
    passport = narrow(passport, claim.trial) if claim.trial else passport
    collected = outputs if claim.trial and claim.trial.collects else None
    judgement = judge.judge(passport, claim.source, on_test, collected, one_core=claim.background)
    return judgement, outputs


class Worker:
    def __init__(
        self, db: Database, judge: Judge, name: str, threads: int, clock: Callable[[], datetime]
    ) -> None:
        """No two workers that run at once may share a `name`."""
        self._db, self._judge, self._name, self._clock = db, judge, name, clock
        self._passports = PassportCache(db)
        self._runs: dict[str, _Run] = {}
        # A background job takes one core. Live work is left a thread, and a core if there are two.
        self._background = threading.Semaphore(max(1, min(judge.jobs, threads) - 1))
        self._woken = threading.Event()
        self._stopping = False
        self._worked_at: float | None = None
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(threads)]

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """Make `run` return. Safe in a signal handler, as it takes no lock."""
        self._stopping = True

    def idle_seconds(self) -> float:
        """Since its last job ended; 0 during a job, and before the first."""
        return 0 if self._runs or self._worked_at is None else time.monotonic() - self._worked_at

    def run(self, on_look: Callable[[], None] = lambda: None) -> None:
        leases.recover(self._db, self._name, self._clock())
        for thread in self._threads:
            thread.start()
        next_look = 0.0
        while not self._stopping:
            try:
                self._renew_leases()
                if time.monotonic() >= next_look:
                    next_look = time.monotonic() + LOOK_SECONDS
                    self._wake_if_due()
                    on_look()
            except Exception:
                log.exception("Could not reach the database")
            time.sleep(TICK_SECONDS)
        self._drain()

    def _wake_if_due(self) -> None:
        if leases.has_due_job(self._db, self._clock()):
            self.wake()

    def _work(self) -> None:
        while self._woken.wait() and not self._stopping:
            self._woken.clear()
            try:
                while not self._stopping and self._run_next():
                    pass
            except Exception:
                # A job that was claimed is no longer renewed, so it will be tried again.
                log.exception("Could not reach the database")

    def _run_next(self) -> bool:
        """Return whether there was a job that this thread may take."""
        if self._run_one(Priority.LIVE):
            return True
        if not self._background.acquire(blocking=False):
            return False
        try:
            return self._run_one(Priority.BACKGROUND)
        finally:
            self._background.release()

    def _run_one(self, lowest: Priority) -> bool:
        # Idle threads all wake together; only those that see a job queue for the write lock.
        if not leases.has_due_job(self._db, self._clock(), lowest):
            return False
        claim = leases.claim(self._db, self._name, self._clock(), lowest)
        if claim:
            self._run_job(claim)
        return claim is not None

    def _run_job(self, claim: leases.Claim) -> None:
        run = self._runs[claim.lease] = _Run(claim, self._clock())
        try:
            passport = self._passports.get(claim.version_id)
            judgement, outputs = judge_claim(self._judge, claim, passport, run.tests.__setitem__)
            leases.finish(self._db, claim, judgement, self._clock(), outputs)
            if judgement.fault:
                log.warning("Judge error in job %d: see its page", claim.job_id)
        except Exception:
            log.exception("Could not run job %d", claim.job_id)
            leases.fail(self._db, claim, traceback.format_exc(), self._clock())
        finally:
            self._worked_at = time.monotonic()
            del self._runs[claim.lease]

    def _renew_leases(self) -> None:
        for run in self._runs.copy().values():
            tests, now = run.tests.copy(), self._clock()
            if len(tests) > run.published or now - run.renewed_at > leases.LEASE / 4:
                leases.renew(self._db, run.claim, tests, now)
                run.published, run.renewed_at = len(tests), now

    def _drain(self) -> None:
        deadline = time.monotonic() + DRAIN_SECONDS
        for thread in self._threads:
            while thread.is_alive() and time.monotonic() < deadline:
                self.wake()  # again each time: a thread on its way out may have cleared it
                thread.join(0.05)
        for run in self._runs.copy().values():
            leases.release(self._db, run.claim, self._clock())
