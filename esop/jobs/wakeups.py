"""Huey's part: telling a worker that there is a job row to claim.

A message carries nothing, and losing one costs a second: workers also look by themselves.
"""

import logging
from collections.abc import Callable
from pathlib import Path

from huey import SqliteHuey
from huey.serializer import JSONSerializer

POLL_SECONDS = 0.015
IDLE_POLL_SECONDS = 0.06
BACKOFF = 1.005  # from the one to the other in about 9 s

log = logging.getLogger(__name__)


class Wakeups:
    def __init__(self, home: Path) -> None:
        self._huey = SqliteHuey(
            "esop",
            filename=str(home / "queue.sqlite3"),
            serializer=JSONSerializer(),
            results=False,
            fsync=False,
            timeout=1,
        )
        self._listeners: list[Callable[[], None]] = []
        self._wake = self._huey.task(name="wake")(self._tell_listeners)

    def send(self) -> None:
        """Never raises: the job is already stored, and its author must be told so."""
        try:
            self._wake()
        except Exception:
            log.exception("Could not wake a worker")

    def listen(self, listener: Callable[[], None]) -> None:
        """Call `listener` from a background thread for each message. It must not block.

        Huey takes over SIGINT, SIGTERM and SIGHUP here, so set your own handlers afterwards.
        """
        self._listeners.append(listener)
        # One polling thread, so that an idle server costs the same on any number of cores.
        consumer = self._huey.create_consumer(
            workers=1,
            periodic=False,
            initial_delay=POLL_SECONDS,
            max_delay=IDLE_POLL_SECONDS,
            backoff=BACKOFF,
            scheduler_interval=60,
        )
        consumer.start()

    def _tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()
