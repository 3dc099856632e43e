"""What all tables share, and the site's own rows."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Enum
from sqlmodel import Field, SQLModel

MAX_ID = 2**31 - 1  # what an INTEGER holds in any database
# An open page or a cache may still name a deleted row, which must not come to mean the next one.
FRESH_IDS = {"sqlite_autoincrement": True}

# A migration can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


def as_text(choices: type[StrEnum]) -> Enum:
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
