"""What a student hands in, checked at the door."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PureWindowsPath

from esop.contracts import InputError, Phrase
from esop.judge import Source, available_languages, read_source

NAME_CHARACTERS = 120


@dataclass(frozen=True)
class Program:
    """A file or the editor's text, not yet checked."""

    content: bytes
    file_name: str = ""  # none for the editor's text
    language: str | None = None  # if none, the extension tells


def accept_program(program: Program) -> Source:
    """Decode it, or raise `InputError` if it could not be judged here."""
    # Some browsers send the whole path.
    name = "".join(filter(str.isprintable, PureWindowsPath(program.file_name).name))
    source = read_source(name[-NAME_CHARACTERS:], program.content, program.language)
    languages = available_languages()
    if source.language not in {language.name for language in languages}:
        raise InputError(
            Phrase(
                "The language {language} is not installed on this server. Use one of: {others}.",
                {
                    "language": source.language,
                    "others": ", ".join(language.title for language in languages),
                },
            ),
            source.name,
        )
    return source


def check_allowed(source: Source, allowed: Collection[str]) -> None:
    """`allowed` are an assignment's languages; none means any."""
    if allowed and source.language not in allowed:
        titles = {language.name: language.title for language in available_languages()}
        phrase = Phrase(
            "This assignment does not take {language}. Use one of: {others}.",
            {
                "language": titles[source.language],
                "others": ", ".join(titles.get(name, name) for name in allowed),
            },
        )
        raise InputError(phrase, source.name)
