"""What a rejudge costs everyone else. Exits 1 if a target is missed.

python benchmarks/rejudging.py [--submissions N] [--rounds N]
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from server import wait_until_quiet
from sqlalchemy import insert
from sqlmodel import Session

from esop.course.judgements import columns_of
from esop.course.problems import load_passport
from esop.course.rejudging.deciding import apply_rejudge, undo_rejudge
from esop.course.rejudging.progress import watch_rejudge
from esop.course.results import refresh_results
from esop.course.tables import Account, Blob, Membership, Role, Status, Submission
from esop.judge import Judge, Source

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from classroom import NOON, RIGHT, Classroom
from revising import FIXED, MISTYPED, passport, revise, start
from serving import Server, wait_for

SOUND_TESTS = [(f"{n} 1", str(n + 1)) for n in range(19)]
VERSION = 2  # the classroom's own problem has the first
MAX_LOCK_SECONDS, MAX_EXTRA_MS = 1.0, 100


def fill(room: Classroom, size: int) -> int:
    """Each student has one submission of their own, which a mistyped answer has failed."""
    task = room.assign(passport(*SOUND_TESTS, MISTYPED))
    with Judge(None) as judge:
        judgement = judge.judge(load_passport(room.db, VERSION), Source("a.py", "python", RIGHT))
    texts = {100 + n: f"{RIGHT}# {n}\n".encode() for n in range(size)}
    judged = columns_of(judgement) | {"status": Status.DONE, "version_id": VERSION}
    sent = {"assignment_id": task, "received_at": NOON, "file_name": "a.py", "language": "python"}
    rows = {Account: [], Membership: [], Blob: [], Submission: []}
    for student, text in texts.items():
        digest = sha256(text).hexdigest()
        rows[Account].append({"id": student, "login": f"s{student}", "name": f"Student {student}"})
        member = {"course_id": room.course, "account_id": student, "role": Role.STUDENT}
        rows[Membership].append(member)
        rows[Blob].append({"digest": digest, "content": text})
        rows[Submission].append({"account_id": student, "source_digest": digest, **sent, **judged})
    with room.db.writing() as session:
        for table, its in rows.items():
            session.execute(insert(table), its)
        refresh_results(session, task)
    return task


def time_the_lock(room: Classroom, name: str, act: Callable[[], object]) -> bool:
    writing, held = room.db.writing, []

    @contextmanager
    def timed() -> Iterator[Session]:
        with writing() as session:
            session.connection()
            locked = time.perf_counter()
            yield session
        held.append(time.perf_counter() - locked)

    room.db.writing, started = timed, time.perf_counter()
    act()
    del room.db.writing
    taken = time.perf_counter() - started
    print(f"| {name} | {taken:.2f} s, {max(held):.2f} s with the write lock |")
    return max(held) <= MAX_LOCK_SECONDS


def time_live(server: Server, name: str, token: str, task: int, rounds: int) -> float:
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        server.wait_until("done", token, server.submit(token, "a.py", RIGHT.encode(), task), 0.01)
        times.append(1000 * (time.perf_counter() - started))
    median = statistics.median(times)
    print(f"| POST to verdict {name} | median {median:.0f} ms, longest {max(times):.0f} ms |")
    return median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=20, choices=range(1, 30), metavar="N")
    options = parser.parse_args()
    print(f"| {options.submissions} submissions, 1 test of 20 changed | Time |\n|---|---|")
    with tempfile.TemporaryDirectory() as home:
        room = Classroom(Path(home))
        task = fill(room, options.submissions)
        revise(room, task, passport(*SOUND_TESTS, FIXED))
        with Server(room.home) as server:
            ann, bob = room.token(room.ann), room.token(room.bob)
            wait_until_quiet(server)
            alone = time_live(server, "alone", ann, task, options.rounds)
            met = [time_the_lock(room, "Start", lambda: start(room, task))]
            started = time.perf_counter()
            beside = time_live(server, "during the rejudge", bob, task, options.rounds)
            wait_for(lambda: not watch_rejudge(room.db, 1, room.tom).waiting, 3600, 0.5)
            print(f"| The rejudge | {time.perf_counter() - started:.0f} s |")
        met += [
            beside - alone <= MAX_EXTRA_MS,
            time_the_lock(room, "Apply", lambda: apply_rejudge(room.db, 1, room.tom, NOON)),
            time_the_lock(room, "Undo", lambda: undo_rejudge(room.db, 1, room.tom, NOON)),
        ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
