"""The stored rows. A change here needs a migration in `migrations/versions`."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, Enum, Index
from sqlmodel import Field, SQLModel

from esop.contracts import Verdict

MAX_ID = 2**31 - 1  # what an INTEGER holds in any database

# A migration can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


class Role(StrEnum):
    TEACHER = "teacher"
    STUDENT = "student"


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"


class CredentialKind(StrEnum):
    SESSION = "session"
    API_TOKEN = "api_token"


def _as_text(choices: type[StrEnum]) -> Enum:
    """A plain text column, so that a new choice needs no migration."""
    return Enum(choices, native_enum=False, length=16)


class Numbered(SQLModel):
    id: int = Field(default=None, primary_key=True)


class Setting(SQLModel, table=True):
    name: str = Field(primary_key=True)
    value: str


class Blob(SQLModel, table=True):
    """A file's content, stored once however many passports or submissions hold it."""

    digest: str = Field(primary_key=True)  # SHA-256, in hex
    content: bytes


class Allowance(SQLModel, table=True):
    """What is left of one rate limit."""

    key: str = Field(primary_key=True)
    full_at: datetime = Field(index=True)  # when all of it is back, and the row may go


class Account(Numbered, table=True):
    login: str = Field(unique=True)  # in lower case
    name: str
    password_hash: str | None = None  # without one nobody can sign in


class Credential(SQLModel, table=True):
    """A browser's session or an API token."""

    digest: str = Field(primary_key=True)  # of the secret, which only its holder has
    account_id: int = Field(foreign_key="account.id", index=True)
    kind: CredentialKind = Field(sa_type=_as_text(CredentialKind))
    expires_at: datetime | None = Field(default=None, index=True)


class Course(Numbered, table=True):
    title: str


class Membership(SQLModel, table=True):
    course_id: int = Field(foreign_key="course.id", primary_key=True)
    account_id: int = Field(foreign_key="account.id", primary_key=True, index=True)
    role: Role = Field(sa_type=_as_text(Role))


class Problem(Numbered, table=True):
    code: str


class PassportVersion(Numbered, table=True):
    """A problem's passport as once saved. It never changes, and the newest is in force."""

    __tablename__ = "passport_version"

    problem_id: int = Field(foreign_key="problem.id", index=True)
    saved_at: datetime
    title: str
    points: float
    test_count: int
    task: str  # a `Task` in JSON, so that no page loads a hidden test
    files: dict[str, str] = Field(sa_type=JSON)  # path to the digest of a blob


class Assignment(Numbered, table=True):
    course_id: int = Field(foreign_key="course.id", index=True)
    problem_id: int = Field(foreign_key="problem.id")
    opens_at: datetime
    deadline: datetime | None = None


class Draft(SQLModel, table=True):
    account_id: int = Field(foreign_key="account.id", primary_key=True)
    assignment_id: int = Field(foreign_key="assignment.id", primary_key=True)
    language: str
    text: str
    saved_at: datetime


class Submission(Numbered, table=True):
    __table_args__ = (Index(None, "account_id", "assignment_id"),)

    assignment_id: int = Field(foreign_key="assignment.id", index=True)
    account_id: int = Field(foreign_key="account.id")
    version_id: int = Field(foreign_key="passport_version.id")  # what it is judged by
    received_at: datetime
    file_name: str
    language: str
    source_digest: str = Field(foreign_key="blob.digest")  # of the text in UTF-8
    form_key: str | None = None  # the same in every copy that one page sends
    status: Status = Field(default=Status.QUEUED, sa_type=_as_text(Status))
    verdict: Verdict | None = Field(default=None, sa_type=_as_text(Verdict), index=True)
    score: float | None = None
    judgement: str | None = None  # a `Judgement` in JSON, without its fault


class Job(Numbered, table=True):
    """A submission that still needs its verdict. The row goes when the verdict is written."""

    submission_id: int = Field(foreign_key="submission.id", unique=True)
    due_at: datetime = Field(index=True)  # when to start it; while leased, when the lease ends
    failures: int = 0
    lease: str | None = None  # new for each try; only its holder may write the verdict
    worker: str | None = None
    progress: str | None = None  # the tests finished so far, in JSON


class Fault(Numbered, table=True):
    """One failed try at judging. For staff only, as it may quote a hidden test."""

    submission_id: int = Field(foreign_key="submission.id", index=True)
    happened_at: datetime
    text: str
