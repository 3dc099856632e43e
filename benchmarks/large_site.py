"""A made-up course in mid-term, of any size, written in bulk."""

import hashlib
import random
import runpy
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import insert
from sqlmodel import Session, SQLModel, func, select

from esop.course import tables
from esop.course.gradebook.checkpoints import save_checkpoint
from esop.course.gradebook.scales import TWO_TO_FIVE, set_scale
from esop.course.judgements import columns_of
from esop.course.problems import newest_version
from esop.course.results import Cause, load_attempts, standing_of
from esop.course.tables.review import Appeal, Comment
from esop.judge import Judge, Source
from esop.passport import parse_passport

TESTS = Path(__file__).resolve().parent.parent / "tests"
sys.path.insert(0, str(TESTS))
from classroom import RIGHT, Classroom  # noqa: E402
from revising import passport, revise, start  # noqa: E402

GROUP_SIZE = 30
CASES = [(f"{number} 1", number + 1, number == 1) for number in range(1, 11)]
PROGRAMS = (RIGHT, "print(min(int(input().split()[0]) + 1, 8))\n", "print(2)\n")
NAMES = (
    ("Иванов", "Смирнов", "Кузнецов", "Попов", "Соколов", "Лебедев", "Новиков", "Морозов"),
    ("Иван", "Пётр", "Олег", "Никита", "Артём", "Максим", "Глеб"),
    ("Ильич", "Сергеевич", "Павлович", "Андреевич", "Юрьевич"),
)


@dataclass(frozen=True)
class Size:
    students: int
    problems: int
    submissions: int


class Site(Classroom):
    """The tests' classroom, grown. `ids` has a value for each name that an address may hold."""

    def __init__(self, home: Path, size: Size, judge: Judge) -> None:
        super().__init__(home)
        self._random, self._now = random.Random(1), datetime.now(UTC)
        self.ids: dict[str, Any] = {}
        for path in sorted(TESTS.glob("furnishing/*.py")):
            self.ids |= runpy.run_path(str(path))["furnish"](self)
        first, step = self._now - timedelta(days=90), timedelta(days=100) / size.problems
        tasks = {}
        for number in range(size.problems):
            text = passport(*CASES).replace("Sum", f"Problem {number + 1}")
            deadline = first + (number + 1) * step
            tasks[self.assign(text, opens_at=first - step, deadline=deadline)] = deadline
        with self.db.writing() as session:
            session.get_one(tables.Account, self.tom.id).is_admin = True
            students = self._enrol(session, size.students, list(tasks))
            sent = self._submit(session, size.submissions, students, tasks, judge)
            self._mark(session, sent, students, list(tasks))
        set_scale(self.db, self.course, self.tom, TWO_TO_FIVE)
        for days in (45, 100):
            last_day = (first + timedelta(days=days)).date()
            save_checkpoint(self.db, self.course, self.tom, f"Day {days}", last_day)
        task, latest = sent[0]["assignment_id"], sent[1]["id"]
        revise(self, task, passport(*CASES[:-1]))  # moves many scores, and needs no run
        self.ids |= {"assignment_id": task, "submission_id": latest, "start_from": latest}
        self.ids |= {"rejudge_id": start(self, task), "before": sent[len(sent) // 2]["id"]}
        self.ids["code"] = "en"  # or pages after the language switch would be timed in Russian

    def _enrol(self, session: Session, count: int, tasks: list[int]) -> list[int]:
        """In groups, each with an extension; so has one student in ten."""
        course = {"course_id": self.course}
        names = (f"ИВТ-{101 + number}" for number in range(count // GROUP_SIZE + 1))
        groups = _add(session, tables.Group, [{**course, "name": name} for name in names])
        people = [
            {"login": f"student{number}", "name": " ".join(map(self._random.choice, NAMES))}
            for number in range(count - 2)
        ]
        students = _add(session, tables.Account, people)
        member = {**course, "role": tables.Role.STUDENT, "home": True}
        members = [
            {**member, "account_id": each, "group_id": groups[place // GROUP_SIZE]}
            | {"number": f"{place:06}"}
            for place, each in enumerate(students)
        ]
        _insert(session, tables.Membership, members)
        later = {"deadline": self._now + timedelta(days=20)}
        for key, holders in (("group_id", groups), ("account_id", students[::10])):
            rows = [{**later, key: n, "assignment_id": self._random.choice(tasks)} for n in holders]
            _insert(session, tables.Extension, rows)
        self.ids["group_id"] = groups[0]
        return [self.ann.id, self.bob.id, *students]

    def _submit(
        self,
        session: Session,
        count: int,
        students: list[int],
        tasks: dict[int, datetime],
        judge: Judge,
    ) -> list[dict[str, Any]]:
        """Each has a source of its own, and the real judgement of one of three programs."""
        parsed = parse_passport({"passport.toml": passport(*CASES).encode()}, "sum")
        judged = [
            columns_of(judge.judge(parsed, Source("a.py", "python", text))) for text in PROGRAMS
        ]
        pool = select(tables.PoolEntry.assignment_id, newest_version(tables.PoolEntry.problem_id))
        versions = dict(session.exec(pool).all())
        rows, blobs = [], []
        for task, deadline in tasks.items():
            for number in range(count // len(tasks)):
                kind = self._random.choice((0, 0, 1, 2))
                source = f"# attempt {len(rows)}\n{PROGRAMS[kind]}".encode()
                blobs.append({"digest": hashlib.sha256(source).hexdigest(), "content": source})
                rows.append(
                    {
                        "assignment_id": task,
                        "account_id": self.ann.id if number < 2 else self._random.choice(students),
                        "version_id": versions[task],
                        "received_at": min(deadline, self._now)
                        - timedelta(hours=5, seconds=-number),
                        "deadline": deadline,
                        "file_name": "a.py",
                        "language": "python",
                        "source_digest": blobs[-1]["digest"],
                        "status": tables.Status.DONE,
                        **judged[kind],
                    }
                )
        _insert(session, tables.Blob, blobs)
        _add(session, tables.Submission, rows)
        return rows

    def _mark(
        self, session: Session, sent: list[dict[str, Any]], students: list[int], tasks: list[int]
    ) -> None:
        """An exam for all. One submission in 20 has a mark and a comment; one in 200, an appeal."""
        course, text, now = {"course_id": self.course}, "Name the variables better.", self._now
        marked = {(row["assignment_id"], row["account_id"]): row["id"] for row in sent[1::20]}
        for task in tasks:
            assignment = session.get_one(tables.Assignment, task)
            results = [
                {"assignment_id": task, "account_id": student}
                | {"mark": 80 if (task, student) in marked else None}
                | vars(standing_of(assignment, terms, attempts))
                for student, (terms, attempts) in load_attempts(session, assignment).items()
            ]
            _insert(session, tables.Result, results)
        exam = {"assignment_id": self.ids["column_id"]}
        marks = [{**exam, "account_id": n, "mark": self._random.randint(3, 10)} for n in students]
        _insert(session, tables.Result, marks)
        cells = [{"assignment_id": task, "account_id": student} for task, student in marked]
        change = {"changed_by": self.tom.id, "changed_at": now, "cause": Cause.MARK, "after": 80}
        _insert(session, tables.MarkChange, [cell | course | change for cell in cells])
        comment = {"written_by": self.tom.id, "from_staff": True, "written_at": now, "text": text}
        places = zip(cells, marked.values(), strict=True)
        _insert(session, Comment, [cell | comment | {"submission_id": n} for cell, n in places])
        appeal = {"opened_at": now, "text": "Please look again."}
        _insert(session, Appeal, [cell | course | appeal for cell in cells[::10]])


def _insert(session: Session, table: type[SQLModel], rows: list[dict[str, Any]]) -> None:
    session.connection().execute(insert(table), rows)


def _add(session: Session, table: Any, rows: list[dict[str, Any]]) -> list[int]:
    """Number the rows, insert them, and return their ids."""
    last = session.exec(select(func.max(table.id))).one() or 0
    for number, row in enumerate(rows, start=last + 1):
        row["id"] = number
    _insert(session, table, rows)
    return [row["id"] for row in rows]
