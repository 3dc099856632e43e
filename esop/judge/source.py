"""A student's file, checked and decoded."""

from dataclasses import dataclass

from esop.contracts import InputError, Phrase
from esop.judge.registry import known_languages, language_of
from esop.passport import unknown_name
from esop.tables import decode_text

MAX_SOURCE_BYTES = 256 * 1024
_BINARY = Phrase(
    "The file is binary, not text. Send the source code, not a compiled program, an archive or "
    "a Word document."
)


@dataclass(frozen=True)
class Source:
    name: str
    language: str  # its name
    text: str  # with `\n` line ends


def read_source(name: str, content: bytes, language: str | None = None) -> Source:
    """The language is the one named, or else that of the file's extension."""
    if len(content) > MAX_SOURCE_BYTES:
        limit = {"limit": MAX_SOURCE_BYTES // 1024}
        raise InputError(Phrase("The source is too large: the limit is {limit} KiB.", limit), name)
    try:
        text = decode_text(content).rstrip("\x1a")  # DOS editors end a file with Ctrl+Z
    except UnicodeDecodeError as error:
        raise InputError(_BINARY, name) from error
    if "\0" in text:
        raise InputError(_BINARY, name)
    if not text.strip():
        raise InputError(Phrase("The source is empty. Save your program and send it again."), name)
    if language and language not in known_languages():
        raise InputError(unknown_name(language, known_languages()), "language")
    return Source(name, language or language_of(name).name, text)
