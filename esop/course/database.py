"""The database: its connections, its transactions and its schema."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, event
from sqlmodel import Session, create_engine

from esop.contracts import InputError, Phrase

CORE_REVISIONS = "esop.course:migrations/versions"
BUSY_SECONDS = 20
READER_SECONDS = 3  # how long a rewrite waits for readers; writers wait behind it


class Database:
    """The database of one home. Threads may share it; processes each open their own."""

    def __init__(self, home: Path) -> None:
        if os.environ.get("ESOP_DATABASE_URL"):
            raise InputError(
                Phrase("This version keeps its data in SQLite only. Unset the variable."),
                "ESOP_DATABASE_URL",
            )
        self.path = home / "esop.sqlite3"
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"timeout": BUSY_SECONDS},
            max_overflow=-1,  # the callers' thread pools are the bound
            hide_parameters=True,  # keeps sources and password hashes out of the log
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._writer = self.engine.execution_options(writes=True)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view, which waits for no writer."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction that is on the disk when the block ends, or undone if it raises."""
        with (
            self._turn(),
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """SQLite's waiting writers only poll, so in a rush one is overtaken until it gives up.

        Those that wait for a file's lock are woken by the kernel.
        """
        with self.path.with_name("write.lock").open("ab", buffering=0) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def migrate(self, revisions: str = CORE_REVISIONS, ledger: str = "alembic_version") -> None:
        """Create tables, or bring older ones up to date. The table `ledger` holds their version."""
        from alembic import command, config, util  # slow to import, and few processes need it

        settings = config.Config()
        settings.set_main_option("script_location", "esop.course:migrations")
        settings.set_main_option("path_separator", "newline")
        settings.set_main_option("version_locations", revisions)
        settings.attributes["ledger"] = ledger
        with self._writer.begin() as connection:
            settings.attributes["connection"] = connection
            try:
                command.upgrade(settings, "head")
            except util.CommandError as error:
                newer = Phrase("A newer version of ESOP made this database. Upgrade ESOP.")
                raise InputError(newer, str(self.path)) from error

    def rewrite(self) -> bool:
        """Leave nothing of deleted rows in the files. False if that cannot be done just now.

        `secure_delete` is not enough: it misses the stale copies that a row leaves when it moves
        between pages, and the write-ahead log holds old pages. Writers wait meanwhile.
        """
        with closing(sqlite3.connect(self.path, timeout=READER_SECONDS)) as connection:
            _configure(connection, None)
            try:
                connection.execute("VACUUM")
                busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            except sqlite3.OperationalError:  # locked, or no room on the disk for the copy
                return False
        return not busy

    def close(self) -> None:
        self.engine.dispose()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `_begin` starts transactions, not the driver
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A transaction that reads and then writes fails at once if another wrote in between,
    # whatever the busy timeout. So a writer takes the lock first.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
