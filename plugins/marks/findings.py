"""The last training, with the names of those in it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from esop.kit.course import (
    Account,
    Assignment,
    ChoreState,
    Database,
    Person,
    Place,
    Role,
    Submission,
    place_in,
)
from esop.plugins.marks.chores import TRAIN
from esop.plugins.marks.report import Report, load_report
from esop.plugins.marks.settings import load_settings
from esop.plugins.marks.tables import Training


@dataclass(frozen=True)
class Marked:
    submission_id: int
    student: str
    title: str
    points: float
    percent: float


@dataclass(frozen=True)
class Findings:
    course: Place
    allowed_error: float
    state: ChoreState
    trained_at: datetime | None
    report: Report
    markers: list[tuple[str, int, float]]  # a name, a count of marks, an offset; strictest first
    marked: dict[int, Marked]  # the doubtful examples by place, but for any erased since


def open_findings(db: Database, course_id: int, viewer: Person) -> Findings:
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.ASSISTANT)
        report = load_report(session, course_id)
        named = select(Account.id, Account.name).where(col(Account.id).in_(report.offsets))
        markers = [
            (name, sum(each.marker_id == who for each in report.examples), report.offsets[who])
            for who, name in session.exec(named)
        ]
        places = {each.example for each in report.suspicions}.union(*report.contradictions)
        return Findings(
            course,
            load_settings(session, course_id).allowed_error,
            TRAIN.state(session, course_id),
            session.exec(select(Training.trained_at).filter_by(course_id=course_id)).first(),
            report,
            sorted(markers, key=lambda each: each[2]) if len(markers) > 1 else [],
            _name(session, report, places),
        )


def _name(session: Session, report: Report, places: Collection[int]) -> dict[int, Marked]:
    by_id = {report.examples[place].submission_id: place for place in places}
    query = (
        select(Submission.id, Account.name, Assignment.title, Assignment.points)
        .join(Account, col(Account.id) == Submission.account_id)
        .join(Assignment, col(Assignment.id) == Submission.assignment_id)
        .where(col(Submission.id).in_(by_id))
    )
    return {
        by_id[row[0]]: Marked(*row, report.examples[by_id[row[0]]].mark)
        for row in session.exec(query)
    }
