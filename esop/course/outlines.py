"""A passport's outline: all that bears on a judgement, with a digest in place of each file."""

from dataclasses import replace

from pydantic import TypeAdapter
from sqlmodel import Session, select

from esop.course.blobs import digest_of
from esop.course.tables import PassportVersion
from esop.passport import Passport

_OUTLINE = TypeAdapter(Passport)
_UNREAD = {"statement", "solutions", "tags", "attachments"}


def dump_outline(passport: Passport) -> str:
    """Equal for two passports that differ only in what the judge never reads."""
    outline = replace(
        passport,
        code="",
        title="",
        checker_files={name: _digest(file) for name, file in passport.checker_files.items()},
        tests=tuple(
            replace(test, input=_digest(test.input), output=_digest(test.output))
            for test in passport.tests
        ),
    )
    return _OUTLINE.dump_json(outline, exclude=_UNREAD).decode()


def parse_outline(text: str) -> Passport:
    return _OUTLINE.validate_json(text)


def load_outline(session: Session, version_id: int) -> Passport:
    query = select(PassportVersion.outline).where(PassportVersion.id == version_id)
    return parse_outline(session.exec(query).one())


def _digest(content: bytes) -> bytes:
    return digest_of(content).encode()
