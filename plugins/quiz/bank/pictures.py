"""The pictures of a course's questions."""

from collections.abc import Collection

from sqlmodel import Session, select

from esop.kit.course import Database, NotFound, Person, load_blob, place_in
from esop.kit.files import store_blobs
from esop.plugins.quiz.bank.tables import QuestionPicture


def keep_pictures(session: Session, course_id: int, contents: Collection[bytes]) -> list[str]:
    """Return their digests, in order."""
    digests = store_blobs(session, contents)
    new = set(digests) - kept_pictures(session, course_id) if digests else ()
    session.add_all(QuestionPicture(course_id=course_id, digest=digest) for digest in new)
    return digests


def kept_pictures(session: Session, course_id: int) -> set[str]:
    return set(session.exec(select(QuestionPicture.digest).filter_by(course_id=course_id)))


def open_picture(db: Database, course_id: int, digest: str, viewer: Person) -> bytes:
    """A digest cannot be guessed: a student learns it only from a text that they may read."""
    with db.reading() as session:
        place_in(session, course_id, viewer)
        if session.get(QuestionPicture, (course_id, digest)) is None:
            raise NotFound
        return load_blob(session, digest)
