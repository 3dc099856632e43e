"""The student whose data is to be exported or erased."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select
from sqlmodel import Session, func, select

from esop.course.accounts import Person
from esop.course.courses import place_in
from esop.course.database import Database
from esop.course.errors import NotFound
from esop.course.gradebook.students import Student, load_member
from esop.course.tables import Account, Assignment, Membership, Role, Submission
from esop.course.upkeep.ownership import is_of_a_plugin, rows_of_student


@dataclass(frozen=True)
class Holdings:
    student: Student
    submissions: int
    account_goes: bool  # erasing them from this course erases their account too
    in_plugins: bool  # some plugin keeps rows on them


def find_student(session: Session, course_id: int, account_id: int) -> Student:
    """One who has left counts, and staff do not. The caller has checked who is asking."""
    member = session.get(Membership, (course_id, account_id))
    student = load_member(session, course_id, account_id)
    if student is None or member is None or member.role is not Role.STUDENT:
        raise NotFound
    return student


def account_goes(session: Session, course_id: int, account_id: int) -> bool:
    """Not while another course holds their marks, even one that they have left."""
    account = session.get_one(Account, account_id)
    others = select(Membership).where(
        Membership.account_id == account_id, Membership.course_id != course_id
    )
    return not (account.is_admin or account.may_teach or session.exec(others).first())


def describe_student(db: Database, course_id: int, account_id: int, viewer: Person) -> Holdings:
    count = (
        select(func.count())
        .select_from(Submission)
        .join(Assignment)
        .where(Submission.account_id == account_id, Assignment.course_id == course_id)
    )
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        return Holdings(
            find_student(session, course_id, account_id),
            session.exec(count).one(),
            account_goes(session, course_id, account_id),
            any(
                session.execute(rows.limit(1)).first()
                for rows in _plugin_queries(session, course_id, account_id).values()
            ),
        )


def read_plugin_rows(
    db: Database, course_id: int, account_id: int, viewer: Person
) -> dict[str, list[dict[str, Any]]]:
    """By table. For teachers only: a row may hold a forecast, or name a classmate."""
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        find_student(session, course_id, account_id)
        return {
            name: rows
            for name, query in _plugin_queries(session, course_id, account_id).items()
            if (rows := [row._asdict() for row in session.execute(query)])
        }


def _plugin_queries(session: Session, course_id: int, account_id: int) -> dict[str, Select[Any]]:
    found = rows_of_student(session, course_id, account_id).items()
    return {
        table.name: table.select().where(theirs) for table, theirs in found if is_of_a_plugin(table)
    }
