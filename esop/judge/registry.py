"""The languages and checkers that are installed, found through entry points."""

import logging
from functools import cache
from pathlib import PurePath
from typing import cast

from esop.contracts import Checker, InputError, Language, Phrase
from esop.installed import declared
from esop.judge.toolchains import find_tools
from esop.passport import Passport, unknown_name

log = logging.getLogger(__name__)


@cache
def known_languages() -> dict[str, Language]:
    """Every language by its name, whether or not its toolchain is here."""
    languages = {}
    for entry in declared("esop.languages"):
        try:
            language = entry.load()()
            languages[language.name] = language
        except Exception:  # one broken plugin must not take the others with it
            log.exception("The language plugin %s does not load", entry.value)
    return languages


def available_languages() -> list[Language]:
    return [language for language in known_languages().values() if find_tools(language)]


def language_of(file_name: str) -> Language:
    """Tell the language by the extension."""
    extension = PurePath(file_name).suffix.lower()
    languages = known_languages().values()
    for language in languages:
        if extension in language.extensions:
            return language
    choices = ", ".join(f"{each.extensions[0]} ({each.title})" for each in languages)
    phrase = Phrase(
        "The language is unknown: the file's name must end in one of {choices}.",
        {"choices": choices},
    )
    raise InputError(phrase, file_name)


@cache
def find_checker(name: str) -> Checker:
    checkers = declared("esop.checkers")
    if name not in checkers.names:
        raise InputError(unknown_name(name, checkers.names), "passport.toml, checker")
    return cast(Checker, checkers[name].load())


def validate_passport(passport: Passport) -> None:
    """Raise InputError if it names a checker or a language that does not exist."""
    if passport.checker_files:
        language_of(passport.checker)
    else:
        find_checker(passport.checker)
    for name in passport.flags:
        if name not in known_languages():
            raise InputError(unknown_name(name, known_languages()), "passport.toml, [flags]")
