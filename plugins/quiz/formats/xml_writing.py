"""Writing Moodle XML."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from html import escape
from urllib.parse import quote

from esop.contracts import InputError, Phrase
from esop.plugins.quiz.formats.moodle import write_category, write_percent
from esop.plugins.quiz.formats.xml_reading import FILES, FORMATS, TEXT_TAGS, TYPES
from esop.plugins.quiz.questions.checking import SHUFFLED
from esop.plugins.quiz.questions.model import Kind, Question, Text
from esop.plugins.quiz.questions.pictures import ADDRESS, named_in

START, END = '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n', "</quiz>\n"

_BARRED = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_question(question: Question, contents: Mapping[str, bytes]) -> str:
    """`contents` has its pictures by digest. Raises `InputError` if XML cannot hold it."""
    lines = "".join(f"    {line}\n" for line in _lines(question, contents))
    if _BARRED.search(lines + question.category):
        raise InputError(Phrase("It has a control character, which XML cannot hold."))
    return f'  <question type="{TYPES[question.kind]}">\n{lines}  </question>\n'


def write_heading(category: str) -> str:
    path = _words(write_category(category))
    return f'  <question type="category"><category>{path}</category></question>\n'


def _lines(question: Question, contents: Mapping[str, bytes]) -> Iterator[str]:
    def element(tag: str, text: Text, more: str = "", attributes: str = "") -> str:
        pictures = named_in([text], question.pictures)
        source = ADDRESS.sub(
            lambda found: found[1] + FILES + quote(found[2]) if found[2] in pictures else found[0],
            text.source,
        )
        files = "".join(
            f'<file name="{name}" path="/" encoding="base64">'
            f"{b64encode(contents[digest]).decode()}</file>"
            for name, digest in pictures.items()
        )
        form = FORMATS[text.format] if text else "html"
        return f'<{tag}{attributes} format="{form}">{_words(source)}{files}{more}</{tag}>'

    kind = question.kind
    yield f"<name>{_words(question.name)}</name>"
    yield element("questiontext", question.text)
    for name, tag in TEXT_TAGS.items():
        if text := getattr(question, name):
            yield element(tag, text)
    yield f"<defaultgrade>{question.points:.7f}</defaultgrade>"
    if kind in (Kind.SINGLE, Kind.MULTIPLE):
        yield f"<single>{str(kind is Kind.SINGLE).lower()}</single>"
    if kind in SHUFFLED:
        yield f"<shuffleanswers>{str(question.shuffle).lower()}</shuffleanswers>"
    if kind is Kind.SHORT:
        yield f"<usecase>{question.case_sensitive:d}</usecase>"
    for option in question.options:
        if kind is Kind.MATCHING:
            yield element("subquestion", option.text, f"<answer>{_words(option.match)}</answer>")
            continue
        more = element("feedback", option.feedback)
        if kind is Kind.NUMERIC:
            more += f"<tolerance>{option.tolerance}</tolerance>"
        yield element("answer", option.text, more, f' fraction="{write_percent(option.share)}"')


def _words(text: str) -> str:
    return f"<text>{escape(text, quote=False)}</text>"
