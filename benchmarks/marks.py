"""The marks plugin's chores and pages, on made-up classes with a made-up teacher.

python benchmarks/marks.py
"""

import random
import sys
import time
from collections import Counter
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from sqlalchemy import insert
from sqlmodel import select

from esop.contracts import Verdict
from esop.course import tables
from esop.course.blobs import store_blobs
from esop.course.features import known_chores
from esop.course.problems import newest_version
from esop.course.results import Cause, Change, refresh_results, set_mark
from esop.jobs.chores import run_next
from esop.plugins.marks.sheets import Choice, open_sheet
from esop.plugins.marks.tables import Suggestion

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from classroom import NOON, SUM, Classroom, form_fields
from marked_class import LATER, hand_in, program

CLASSES = ((30, 1, 15), (300, 20, 200))  # students, assignments, marks given by hand
NOISE = 5  # points of 100: the standard deviation of the teacher's marks about their rule


class Class(Classroom):
    """`marks` has what the teacher would give in each cell."""

    def __init__(self, home: Path, students: int, assignments: int) -> None:
        super().__init__(home)
        self.random, self.marks = random.Random(1), {}
        tasks = [self.sum, *(self.assign(SUM) for _ in range(assignments - 1))]
        people = [self.ann, self.bob]
        for number in range(students - 2):
            people.append(self.add_person(f"s{number}", self.course, tables.Role.STUDENT))
        pool = select(tables.PoolEntry.assignment_id, newest_version(tables.PoolEntry.problem_id))
        with self.db.writing() as session:
            versions = dict(session.exec(pool).all())
            for task in tasks:
                works = [self._work(task, person.id) for person in people]
                digests = store_blobs(session, [work.pop("text").encode() for work in works])
                shared = {"version_id": versions[task], "received_at": NOON, "language": "python"}
                shared |= {"file_name": "a.py", "status": tables.Status.DONE}
                rows = [
                    work | shared | {"source_digest": digest}
                    for work, digest in zip(works, digests, strict=True)
                ]
                session.connection().execute(insert(tables.Submission), rows)
                refresh_results(session, task)

    def _work(self, task: int, student: int) -> dict:
        needed, excess = 2 + task % 5, self.random.choice((1, 1, 1, 2, 3))
        comments, score = self.random.randrange(4), self.random.choice((100, 100, 100, 80, 50, 20))
        rule = score**2 / 100 * (0.75 + 0.2 * bool(comments) - 0.2 * (excess > 2))
        self.marks[task, student] = round(min(100, max(0, self.random.gauss(rule, NOISE))))
        return {
            "assignment_id": task,
            "account_id": student,
            "text": program(needed * excess, comments) + f"seed = {task}{student}\n",
            "score": score,
            "verdict": Verdict.AC if score == 100 else Verdict.WA,
        }

    def mark_by_hand(self, cells) -> None:
        with self.db.writing() as session:
            for cell in cells:
                set_mark(
                    session, *cell, self.marks.pop(cell), Change(self.tom.id, LATER, Cause.MARK)
                )

    def time_chores(self) -> Counter:
        """CPU seconds by chore."""
        seconds = Counter()
        for name in "marks.measure", "marks.train", "marks.suggest":
            start = time.process_time()
            while run_next(self.db, {name: known_chores()[name]}, "benchmark", lambda: LATER):
                pass
            seconds[name] = time.process_time() - start
        return seconds

    def suggestions(self) -> list[tuple[Suggestion, float]]:
        """Those for unmarked cells, each with the mark that the teacher would give."""
        with self.db.reading() as session:
            found = {(s.assignment_id, s.account_id): s for s in session.exec(select(Suggestion))}
        return [(found[cell], mark) for cell, mark in self.marks.items()]


def milliseconds(request, times: int = 7) -> str:
    spent = []
    for _ in range(times):
        start = time.process_time()
        assert request().status_code < 400
        spent.append(time.process_time() - start)
    return f"{1000 * median(spent):.0f} ms"


def measure(home: Path, students: int, assignments: int, by_hand: int) -> dict[str, str]:
    room = Class(home, students, assignments)
    first, by_rubric = room.time_chores(), room.suggestions()
    room.mark_by_hand(room.random.sample(sorted(room.marks), by_hand - 1))
    room.time_chores()  # loads numba, as only a process's first training does
    room.mark_by_hand([max(room.marks)])
    again, by_model = room.time_chores(), room.suggestions()
    newest = hand_in(room, room.ann, program(3, 3), now=LATER + timedelta(minutes=1))
    found = {
        "Measuring every submission": f"{first['marks.measure']:.1f} s",
        "Retraining after a mark": f"{again['marks.train']:.1f} s",
        "Then suggesting in every assignment": f"{again['marks.suggest']:.1f} s",
        "All chores after one verdict": f"{room.time_chores().total():.1f} s",
    }
    tom, course = room.client(room.tom), f"/courses/{room.course}/marking"
    sheet = f"/assignments/{room.sum}/marking"
    for name, address in {
        "The tab": course,
        "An assignment's suggestions": sheet,
        "The training page": f"{course}/training",
        "The figures beside a verdict": f"/submissions/{newest}/figures",
    }.items():
        found[name] = milliseconds(partial(tom.get, address))
    rows = open_sheet(room.db, room.sum, room.tom, Choice(), LATER).rows
    seen = [f"{row.submission_id}={row.suggestion.mark}" for row in rows if row.acceptable][:10]
    form = form_fields(tom.get(course)) | {"seen": " ".join(seen)}
    found["Accepting 10"] = milliseconds(partial(tom.post, f"{sheet}/accept", data=form), 1)
    for name, pairs in ("the rubric", by_rubric), ("the learned model", by_model):
        error = fmean(abs(each.mark - mark) for each, mark in pairs)
        found[f"Mean error of {name} on unmarked work, points"] = f"{error:.1f}"
    inside = fmean(each.low <= mark <= each.high for each, mark in by_model)
    room.db.close()
    return found | {"Unmarked work inside its 80% interval": f"{inside:.0%}"}


def main() -> None:
    columns = []
    for size in CLASSES:
        with TemporaryDirectory() as home:
            columns.append(measure(Path(home), *size))
    print("| |", " | ".join("{} students × {}, {} marks".format(*size) for size in CLASSES), "|")
    print("|---" * (len(CLASSES) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(column[name] for column in columns), "|")


if __name__ == "__main__":
    main()
