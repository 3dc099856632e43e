"""A class that answers at once takes turns at writing.

SQLite's waiting writers only poll, so in a rush an unlucky one is overtaken until it gives up.
Those that wait for a file's lock are woken by the kernel, and never give up.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session

from esop.kit.course import Database


@contextmanager
def writing_in_turn(db: Database) -> Iterator[Session]:
    with db.path.with_name("quiz.lock").open("a") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        with db.writing() as session:
            yield session
