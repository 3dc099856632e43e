"""Every page of a large made-up course, against a tenth of it. Exits 1 if a target is missed.

python benchmarks/course.py [--rounds N] [--only TEXT...]

Fewer students hide what grows with the problems, and fewer problems hide what grows with one
assignment's submissions. So there are two tenths, and a page is held to the quicker of them.
Times are medians of CPU time inside the application, with the sites taking turns.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from large_site import Site, Size
from sqlalchemy import event

from esop.judge import Judge
from esop.web.access import Who, permission_of

SIZES = (Size(2000, 100, 200_000), Size(200, 100, 20_000), Size(200, 10, 20_000))
MAX_GROWTH, MAX_GRID_COST = 3, 10
GRID = "/courses/<int:course_id>/gradebook"
QUERIES = {  # tried beside the bare address
    GRID: ("?group={group_id}", "?name=иванов", "?page=6"),
    f"{GRID}/export": ("?format=csv-ru",),
}


@dataclass(frozen=True)
class Visit:
    rule: str
    query: str
    role: str

    def __str__(self) -> str:
        return f"`{self.rule.replace('int:', '')}{self.query}` | {self.role}"


@dataclass(frozen=True)
class Reply:
    status: int
    streamed: bool
    queries: int
    first_ms: float
    ms: float
    size: int


class Visitor:
    """Opens one site's pages, and counts the statements that each sends to the database."""

    def __init__(self, site: Site) -> None:
        self.site, self._queries = site, 0
        self.rules = {
            rule.rule: rule for rule in site.app.url_map.iter_rules() if "GET" in rule.methods
        }
        people = {"teacher": site.tom, "student": site.ann}
        self._clients = {role: (site.client(who), site.api(who)) for role, who in people.items()}
        self._clients["anyone"] = (site.app.test_client(),) * 2
        event.listen(site.app.extensions["database"].engine, "before_cursor_execute", self._count)

    def _count(self, _connection: object, _cursor: object, statement: str, *_: object) -> None:
        self._queries += not statement.startswith("BEGIN")

    def visits(self) -> Iterator[Visit]:
        roles = {Who.ANYONE: ["anyone"], Who.MEMBER: ["teacher", "student"]}
        roles[Who.SIGNED_IN] = roles[Who.MEMBER]
        for text, rule in sorted(self.rules.items()):
            with self.site.app.app_context():
                who = permission_of(rule.endpoint).who
            for role in roles.get(who, ["teacher"]):
                yield from (Visit(text, query, role) for query in ("", *QUERIES.get(text, ())))

    def open(self, visit: Visit) -> Reply:
        rule, ids = self.rules[visit.rule], {"id": self.site.ids["submission_id"], **self.site.ids}
        address = rule.build({name: ids.get(name, 1) for name in rule.arguments})[1]
        client = self._clients[visit.role][address.startswith("/api/")]
        self._queries, start = 0, time.process_time()
        with client.get(address + visit.query.format(**ids)) as reply:
            chunks = reply.iter_encoded()
            size = len(next(chunks, b""))
            first = time.process_time()
            size += sum(map(len, chunks))
        times = [1000 * (moment - start) for moment in (first, time.process_time())]
        streamed = "Content-Length" not in reply.headers and size > 0
        return Reply(reply.status_code, streamed, self._queries, *times, size)


def time_by_turns(pairs: list[tuple[Visitor, Visit]], rounds: int) -> list[float]:
    times = [[visitor.open(visit).ms for visitor, visit in pairs] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*times, strict=True)]


def report_page(visitors: list[Visitor], visit: Visit, rounds: int) -> bool:
    replies = [visitor.open(visit) for visitor in visitors]
    large, *tenths = times = time_by_turns([(visitor, visit) for visitor in visitors], rounds)
    growth, status = large / min(tenths), max(reply.status for reply in replies)
    checks = {
        "grows": growth > MAX_GROWTH,
        "more queries": replies[0].queries > min(reply.queries for reply in replies),
        "fails": status >= 500,
    }
    misses = [name for name, missed in checks.items() if missed]
    notes = [f"**{name}**" for name in misses] + [f"status {status}"] * (status != 200)
    queries = " / ".join(str(reply.queries) for reply in replies)
    spent = " / ".join(f"{ms:.1f}" for ms in times)
    print(f"| {visit} | {queries} | {spent} | {growth:.1f}x | {', '.join(notes)} |", flush=True)
    return not misses


def report_grid(visitors: list[Visitor], rounds: int) -> bool:
    print("\n| Grid of 30 students | ms | Sign-in page, ms | Ratio |\n|---|---|---|---|")
    ratios = []
    for visitor, size in zip(visitors, SIZES, strict=True):
        pages = (Visit(GRID, "", "teacher"), Visit("/sign-in", "", "anyone"))
        grid, sign_in = time_by_turns([(visitor, page) for page in pages], 5 * rounds)
        ratios.append(grid / sign_in)
        course = f"of {size.students:,}, by {size.problems} problems"
        print(f"| {course} | {grid:.1f} | {sign_in:.2f} | {ratios[-1]:.1f}x |")
    return max(ratios) <= MAX_GRID_COST


def report_export(visitors: list[Visitor], visit: Visit) -> bool:
    """It streams if it starts before it is half made, and its wait and memory hardly grow."""
    replies, peaks = [], []
    for visitor in visitors[:2]:
        tries = sorted((visitor.open(visit) for _ in range(3)), key=lambda reply: reply.first_ms)
        replies.append(tries[1])
        tracemalloc.start()
        visitor.open(visit)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    large, tenth = replies
    growth = max(large.first_ms / tenth.first_ms, peaks[0] / peaks[1])
    met = large.first_ms < large.ms / 2 and growth <= MAX_GROWTH
    for reply, peak, size in zip(replies, peaks, SIZES, strict=False):
        print(
            f"| {visit} | {size.students:,} | {reply.queries} | {reply.first_ms:.0f} "
            f"| {reply.ms:.0f} | {reply.size / 1e6:.2f} | {peak:.1f} "
            f"| {'yes' if met else '**no**'} |"
        )
    return met


def report(visitors: list[Visitor], rounds: int, only: list[str]) -> bool:
    print("\n| Page | As | Queries | ms | Growth | |\n|---|---|---|---|---|---|")
    met, exports = [], []
    for visit in visitors[0].visits():
        if any(text in visit.rule for text in only):
            warming = [visitor.open(visit) for visitor in visitors]
            if warming[0].streamed:
                exports.append(visit)
            else:
                met.append(report_page(visitors, visit, rounds))
    met.append(report_grid(visitors, rounds))
    print("\n| Export | As | Students | Queries | First byte, ms | All, ms | MB", end=" ")
    print("| Peak heap, MB | Streams |\n" + "|---" * 9 + "|")
    met += [report_export(visitors, visit) for visit in exports]
    print(f"\n{sum(met)} of {len(met)} targets are met.")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--only", nargs="+", default=[""], help="pages whose address holds this text"
    )
    options = parser.parse_args()
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f} at the start")
    print("Students, problems and submissions:", end=" ")
    print(*(f"{s.students:,}, {s.problems}, {s.submissions:,}" for s in SIZES), sep=" / ")
    with tempfile.TemporaryDirectory() as folder:
        with Judge(Path(folder) / "cache") as judge:
            sites = [Site(Path(tempfile.mkdtemp(dir=folder)), size, judge) for size in SIZES]
        met = report([Visitor(site) for site in sites], options.rounds, options.only)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
