"""Opening and saving one question."""

from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import quote

from esop.contracts import InputError, Phrase
from esop.kit.course import Database, Person, Role, place_in, place_to_change
from esop.kit.pictures import picture_type
from esop.plugins.quiz.bank import store
from esop.plugins.quiz.bank.pictures import keep_pictures, kept_pictures
from esop.plugins.quiz.bank.store import Stored
from esop.plugins.quiz.formats.xml_reading import FILES
from esop.plugins.quiz.questions.checking import accept
from esop.plugins.quiz.questions.model import Format, Question, Text
from esop.plugins.quiz.questions.pictures import addresses_in, attach

PICTURE_MIB = 5


class Overtaken(InputError):
    def __init__(self, theirs: Stored) -> None:
        super().__init__(
            Phrase(
                "Someone saved this question while you were editing it. Theirs is shown below. "
                "Save again to put yours in its place."
            )
        )
        self.theirs = theirs


@dataclass(frozen=True)
class Desk:
    stored: Stored | None
    categories: list[str]


def open_question(db: Database, course_id: int, question_id: int | None, viewer: Person) -> Desk:
    with db.reading() as session:
        place_in(session, course_id, viewer, Role.TEACHER)
        stored = None if question_id is None else store.newest_one(session, course_id, question_id)
        return Desk(stored, list(store.categories(session, course_id)))


def save_question(
    db: Database,
    course_id: int,
    viewer: Person,
    question: Question,
    now: datetime,
    over: tuple[int, int] | None = None,
) -> int:
    """`over` is the id and the version of the question that was opened. Return the id."""
    question = accept(question)
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        if question.pictures and {*question.pictures.values()} - kept_pictures(session, course_id):
            raise InputError(Phrase("A picture is not of this course. Attach it again."))
        if over is None:
            return store.add_questions(session, course_id, [question], now)[0]
        stored = store.newest_one(session, course_id, over[0])
        if question != stored.question:
            if stored.number != over[1]:
                raise Overtaken(stored)
            store.add_version(session, stored.question_id, question, now)
        return stored.question_id


def add_picture(
    db: Database, course_id: int, viewer: Person, question: Question, file_name: str, content: bytes
) -> Question:
    """The same question with the picture under its text, or where the text already names it."""
    if picture_type(content) is None or len(content) > PICTURE_MIB << 20:
        raise InputError(picture_rule(), file_name)
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        (digest,) = keep_pictures(session, course_id, [content])
    pictures = dict(question.pictures)
    name, text = attach(pictures, file_name, digest), question.text
    if text.format is Format.PLAIN:
        raise InputError(Phrase("Plain text cannot show a picture. Choose another format."))
    source = text.source.replace(FILES + quote(file_name), name)  # as GIFT leaves it
    if name not in addresses_in([Text(source)]):
        shown = f"![]({name})" if text.format is Format.MARKDOWN else f'<img src="{name}" alt="">'
        source = f"{source}\n\n{shown}"
    return replace(question, text=Text(source.strip(), text.format), pictures=pictures)


def picture_rule() -> Phrase:
    return Phrase(
        "A picture is a PNG, JPEG, GIF, WebP or BMP file of up to {size} MiB.",
        {"size": PICTURE_MIB},
    )
