"""A feature: a table, and a chore that fills it after each verdict."""

from sqlmodel import Field, SQLModel, col, select

from esop.kit.course import Chore, Errand, Feature, Submission, load_blob
from esop.kit.sources import Source


class Count(SQLModel, table=True):
    __tablename__ = "magic_count"

    submission_id: int = Field(foreign_key="submission.id", primary_key=True, ondelete="CASCADE")
    numbers: float | None


def count_numbers(errand: Errand) -> None:
    from esop.measuring import measure

    new = select(Submission).filter_by(assignment_id=errand.subject).outerjoin(Count)
    counts = []
    with errand.db.reading() as session:
        for row in session.exec(new.where(col(Count.submission_id).is_(None))).all():
            text = load_blob(session, row.source_digest).decode()
            figures = measure([Source(row.file_name, row.language, text)]).numbers()
            counts.append(Count(submission_id=row.id, numbers=figures["magic.count"]))
    with errand.db.writing() as session:  # verdicts wait for this, so it only writes
        session.add_all(counts)


FEATURE = Feature(
    migrations="esop_magic:versions",
    chores=[Chore("magic.count", count_numbers, after_results=True)],
)
