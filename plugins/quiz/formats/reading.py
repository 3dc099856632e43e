"""A file of questions in any of the formats, known by what it holds."""

import re

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.formats.aiken import KEY_LINE, read_aiken
from esop.plugins.quiz.formats.batch import QUESTIONS, Batch, Overfull
from esop.plugins.quiz.formats.gift_reading import read_gift
from esop.plugins.quiz.formats.xml_reading import read_xml
from esop.tables import decode_text

FILE_MIB = 40
FILE_BYTES = FILE_MIB << 20
LINES = 1_000_000  # of GIFT or Aiken


def read_questions(name: str, content: bytes) -> Batch:
    """Raises `InputError` if the file as a whole cannot be read."""
    try:
        if len(content) > FILE_BYTES:
            raise Overfull
        return _read(_decode(content))
    except Overfull:
        raise InputError(too_large(), name) from None
    except InputError as error:
        raise InputError(error.phrase, name) from error


def too_large() -> Phrase:
    return Phrase(
        "A file may hold {size} MiB and {count} questions at most. Split it.",
        {"size": FILE_MIB, "count": QUESTIONS},
    )


def _decode(content: bytes) -> str:
    not_text = Phrase(
        "This is not a text file. From Word, save it as plain text; from Moodle, export the "
        "questions as Moodle XML."
    )
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise InputError(not_text)
    try:
        text = decode_text(content)
    except UnicodeDecodeError as error:
        raise InputError(not_text) from error
    if "\0" in text:
        raise InputError(not_text)
    return text.replace("\ufeff", "")  # files that were joined have a mark each


def _read(text: str) -> Batch:
    if re.match(r"\s*<(\?xml|quiz\b|!DOCTYPE|!--)", text):
        return read_xml(text)
    if text.count("\n") > LINES:
        raise Overfull
    # A line "Answer: a" may stand in a GIFT question, as a brace may in Aiken's code.
    keys = sum(1 for _ in KEY_LINE.finditer(text))
    gift = re.search(r"(?m)^[^\S\n]*(::|\$CATEGORY:)|\{\s*([=~#]|(T|F|TRUE|FALSE)\s*[#}])", text)
    if keys and not (gift and keys * 2 <= text.count("}")):
        return read_aiken(text)
    if gift or "{" in text:
        return read_gift(text)
    raise InputError(
        Phrase(
            "No questions were found. GIFT has answers in braces, Aiken has ANSWER lines, "
            "and Moodle XML starts with <quiz>."
        )
    )
