"""A student's record as a zip."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from esop.course.blobs import load_blob
from esop.course.database import Database
from esop.course.upkeep.record import Record
from esop.course.zones import to_wall_clock

REPORT_NAME = "index.html"


def pack_record(db: Database, record: Record, report: str, file: IO[bytes]) -> None:
    """`report` is the page that links to the sources, which are read one at a time."""
    made = to_wall_clock(record.made_at, record.marks.course.zone).timetuple()[:6]
    with ZipFile(file, "w") as archive, db.reading() as session:

        def add(path: str, content: bytes | str) -> None:
            archive.writestr(ZipInfo(path, made), content, ZIP_DEFLATED)

        add(REPORT_NAME, report)
        for chapter in record.chapters.values():
            for sent in chapter.submissions:
                add(sent.path, load_blob(session, sent.digest))
            for unsent in (*chapter.drafts, *chapter.runs):
                add(unsent.path, unsent.text)
