"""Importing a file of questions after a preview, and exporting the bank."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete

from esop.kit.course import Database, NotFound, Person, Role, place_in, place_to_change
from esop.kit.files import load_blobs
from esop.plugins.quiz.bank import store
from esop.plugins.quiz.bank.listing import Search
from esop.plugins.quiz.bank.pictures import keep_pictures
from esop.plugins.quiz.bank.tables import QuestionUpload
from esop.plugins.quiz.formats.batch import Batch
from esop.plugins.quiz.formats.reading import read_questions
from esop.plugins.quiz.formats.writing import Target, Written, write_questions
from esop.plugins.quiz.questions.checking import accept_category
from esop.plugins.quiz.questions.model import Question

WAITS = timedelta(days=1)


@dataclass(frozen=True)
class Preview:
    name: str
    batch: Batch
    new: list[Question]  # those that the bank does not hold yet


def hold_upload(
    db: Database, course_id: int, viewer: Person, name: str, content: bytes, now: datetime
) -> int:
    """Keep the file for its preview. Raises `InputError` if it cannot be read."""
    read_questions(name, content)
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        session.exec(delete(QuestionUpload).where(col(QuestionUpload.uploaded_at) < now - WAITS))
        row = QuestionUpload(course_id=course_id, name=name[:255], content=content, uploaded_at=now)
        session.add(row)
        session.flush()
        return row.id


def preview_upload(db: Database, course_id: int, upload_id: int, viewer: Person) -> Preview:
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        upload = _upload(session, course_id, upload_id)
        held = store.newest_where(session, store.in_bank(course_id))
    batch = read_questions(upload.name, upload.content)
    copies, new = Counter(_identity(each.question) for each in held), []
    for question in batch.questions:
        if copies and copies[identity := _identity(question)]:
            copies[identity] -= 1
        else:
            new.append(question)
    return Preview(upload.name, batch, new)


def import_upload(
    db: Database, course_id: int, upload_id: int, viewer: Person, category: str, now: datetime
) -> Preview:
    """The file's own categories go inside `category`. Return what was done."""
    preview = preview_upload(db, course_id, upload_id, viewer)
    questions = [
        replace(each, category=accept_category(f"{category}/{each.category}")) if category else each
        for each in preview.new
    ]
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        if not session.exec(delete(QuestionUpload).filter_by(id=upload_id)).rowcount:
            raise NotFound  # a second click got here first
        keep_pictures(session, course_id, preview.batch.pictures.values())
        store.add_questions(session, course_id, questions, now)
    return preview


def export_questions(
    db: Database, course_id: int, viewer: Person, search: Search, target: Target
) -> Written:
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        questions = [s.question for s in store.newest_where(session, search.within(course_id))]
        digests = (digest for each in questions for digest in each.pictures.values())
        pictures = load_blobs(session, digests) if target is Target.XML else {}
    return write_questions(target, questions, pictures)


def _upload(session: Session, course_id: int, upload_id: int) -> QuestionUpload:
    upload = session.get(QuestionUpload, upload_id)
    if upload is None or upload.course_id != course_id:
        raise NotFound
    return upload


def _identity(question: Question) -> tuple[object, ...]:
    """All but where it is filed."""
    parts = vars(question) | {"category": "", "pictures": frozenset(question.pictures.items())}
    return tuple(parts.values())
