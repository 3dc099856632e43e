"""The passport editor's steps with few and with many tests, in processor time of the server."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import count
from pathlib import Path
from statistics import median

from werkzeug.test import TestResponse

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from classroom import Classroom, form_fields

from esop.passport.archives import write_archive

SIZES = (10, 100, 1000)
REPEATS = 5


def steps(room: Classroom, size: int) -> Iterator[tuple[str, Callable[[], TestResponse]]]:
    client, fresh = room.client(room.tom), count()
    token = form_fields(client.get("/problems/new"))["csrf_token"]
    files = {f"{n}.{kind}": b"%d " % n * 200 for n in range(size) for kind in ("in", "out")}
    tests = write_archive(files)

    def post(address: str, **fields: object) -> TestResponse:
        return client.post(address, data={"csrf_token": token, **fields})

    def create() -> TestResponse:
        return post("/problems/new", title="Echo", action="save", tests=(BytesIO(tests), "t.zip"))

    def save() -> TestResponse:
        version = next(fresh) + 1
        return post(f"{problem}/versions/{version}/edit", title=f"Echo {version}", action="save")

    problem = create().location
    yield "Upload the tests as a zip, and save", create
    yield "Open the editor", lambda: client.get(f"{problem}/versions/1/edit")
    yield "A step in it", lambda: post(f"{problem}/versions/1/edit", action="raise-test:1")
    yield "Save", save
    yield "The problem's page", lambda: client.get(problem)
    yield "Compare two versions", lambda: client.get(f"{problem}/comparison?old=1&new=2")
    yield "Download", lambda: client.get(f"{problem}/versions/1/zip")


def milliseconds(step: Callable[[], TestResponse]) -> float:
    start = time.process_time()
    assert step().status_code < 400
    return 1000 * (time.process_time() - start)


def main() -> None:
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as home:
        room = Classroom(Path(home))
        for size in SIZES:
            for name, step in steps(room, size):
                taken = median(milliseconds(step) for _ in range(REPEATS))
                rows.setdefault(name, []).append(f"{taken:.0f}")
    print("| Step, ms |", " | ".join(f"{size:,} tests" for size in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, cells in rows.items():
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
