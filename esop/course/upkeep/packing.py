"""A student's record as a zip."""

from collections import defaultdict
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sqlmodel import col, select

from esop.course.database import Database
from esop.course.tables import Blob
from esop.course.upkeep.record import Record
from esop.course.zones import to_wall_clock
from esop.tables.outbox import Outbox

REPORT_NAME = "index.html"


def pack_record(db: Database, record: Record, report: str) -> Iterator[bytes]:
    """Yield the zip as it grows. `report` is the page that links to the other files."""
    made = to_wall_clock(record.made_at, record.marks.course.zone).timetuple()[:6]
    outbox = Outbox()
    with ZipFile(outbox, "w") as archive:
        for path, content in _files(db, record, report):
            archive.writestr(ZipInfo(path, made), content, ZIP_DEFLATED)
            yield outbox.take()
    yield outbox.take()


def _files(db: Database, record: Record, report: str) -> Iterator[tuple[str, bytes | str]]:
    yield REPORT_NAME, report
    paths = defaultdict(list)
    for chapter in record.chapters.values():
        yield from ((unsent.path, unsent.text) for unsent in (*chapter.drafts, *chapter.runs))
        for sent in chapter.submissions:
            paths[sent.digest].append(sent.path)
    sources = select(Blob.digest, Blob.content).where(col(Blob.digest).in_(paths))
    with db.reading() as session:
        for digest, content in session.exec(sources.execution_options(yield_per=100)):
            yield from ((path, content) for path in paths[digest])
