"""A made-up class with the starter course, for trying ESOP out."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlmodel import Session, col, select
from werkzeug.security import generate_password_hash

from esop import problems
from esop.contracts import InputError, Phrase
from esop.course.accounts import add_account, has_accounts, issue_credential, set_password
from esop.course.assignments import issue
from esop.course.courses import add_course, enrol
from esop.course.database import Database
from esop.course.passwords import random_letters
from esop.course.problems import add_problem
from esop.course.tables import Account, Assignment, CredentialKind, Role, Setting
from esop.passport import read_files

TEACHER = "Marina Orlova"
STUDENTS = (
    *("Alice Baker", "Boris Volkov", "Carmen Diaz", "Daniyar Akhmetov", "Elena Sokolova"),
    *("Farid Karimov", "Grace Okafor", "Hiro Tanaka", "Irina Lebedeva", "Jonas Weber"),
    *("Ksenia Morozova", "Liam Murphy", "Mei Chen", "Nikita Pavlov", "Olga Zaitseva"),
    *("Pavel Novak", "Rania Haddad", "Sergei Belov", "Tamara Gelashvili", "Victor Silva"),
)
LOGINS = ("teacher", *(f"student{number:02}" for number in range(1, len(STUDENTS) + 1)))


@dataclass(frozen=True)
class Login:
    login: str
    password: str
    token: str


@dataclass(frozen=True)
class Demo:
    teacher: Login
    students: list[Login]


def prepare_demo(db: Database, now: datetime) -> Demo:
    """Fill an empty database, or renew the secrets and deadlines of one that was filled here."""
    with db.reading() as session:
        marker = session.get(Setting, "demo_course")
    if marker is None and has_accounts(db):
        raise InputError(
            Phrase("This home holds real data. Point ESOP_HOME at an empty folder for the demo."),
            str(db.path.parent),
        )
    passwords = [random_letters(12) for _ in LOGINS]
    with ThreadPoolExecutor(4) as pool:
        hashes = list(pool.map(generate_password_hash, passwords))

    logins = []
    with db.writing() as session:
        course_id = int(marker.value) if marker else _fill(session, now)
        _spread_deadlines(session, course_id, now)
        for login, password, password_hash in zip(LOGINS, passwords, hashes, strict=True):
            account_id = session.exec(select(Account.id).where(Account.login == login)).one()
            set_password(session, account_id, password_hash)
            token = issue_credential(session, account_id, CredentialKind.API_TOKEN)
            logins.append(Login(login, password, token))
    return Demo(logins[0], logins[1:])


def _fill(session: Session, now: datetime) -> int:
    course_id = add_course(session, "Introduction to programming (made-up demo class)")
    session.add(Setting(name="demo_course", value=str(course_id)))
    for login, name in zip(LOGINS, (TEACHER, *STUDENTS), strict=True):
        role = Role.TEACHER if name == TEACHER else Role.STUDENT
        person = add_account(session, login, name, name == TEACHER)
        enrol(session, course_id, person, role, home=role is Role.STUDENT)
    for code in problems.COURSE:
        files = read_files(Path(problems.__file__).with_name(code))
        issue(session, course_id, add_problem(session, files, code, now), opens_at=now)
    return course_id


def _spread_deadlines(session: Session, course_id: int, now: datetime) -> None:
    """Three problems a week from a month ahead, so that the demo's are always open."""
    first = now.replace(hour=20, minute=0, second=0, microsecond=0) + timedelta(days=30)
    query = select(Assignment).filter_by(course_id=course_id).order_by(col(Assignment.id))
    for place, assignment in enumerate(session.exec(query)):
        assignment.deadline = first + timedelta(weeks=place // 3)
