"""Turns a passport's files into a checked Passport."""

import re
import tomllib
from collections.abc import Mapping

from esop.contracts import InputError, Phrase, Verdict
from esop.passport.cases import gather_tests
from esop.passport.contents import Contents
from esop.passport.fields import Fields, unknown_name
from esop.passport.model import Passport, Solution

SETTINGS_FILE = "passport.toml"
NO_SETTINGS = Phrase("There is no passport.toml here, so this is not a problem's folder.")
KEYS = (
    *("code", "title", "statement", "checker", "tolerance", "time_limit", "memory_limit"),
    *("points", "input_file", "output_file", "flags", "samples", "tests"),
)
SOLUTION_FOLDERS = {
    "accepted": Verdict.AC,
    "wrong_answer": Verdict.WA,
    "time_limit_exceeded": Verdict.TLE,
    "run_time_error": Verdict.RE,
    "memory_limit_exceeded": Verdict.MLE,
    "output_limit_exceeded": Verdict.OLE,
    "compile_error": Verdict.CE,
}
# What TOML's double quotes make of \frac, \binom, \right, \times or \ne inside a formula.
_SWALLOWED_BACKSLASH = re.compile(r"[\f\b]|\r[a-z]|\t(?:imes|ext|heta|o\b)|\ne(?:q\b| [^$\n]*\$)")


def parse_passport(files: Mapping[str, bytes], name: str) -> Passport:
    """`files` maps paths within the passport to their content; `name` is the default code."""
    contents = Contents(files)
    settings = _settings(contents)
    title = (settings.text("title") or "").strip()
    if not title:
        raise settings.error(Phrase('The problem has no title. Add title = "…".'))
    checker, checker_files = _checker(settings, contents)
    flags = Fields(settings.values.get("flags", {}), f"{settings.place}, [flags]")
    return Passport(
        code=(settings.text("code") or name).strip(),
        title=title,
        statement=_statement(settings, contents),
        checker=checker,
        checker_files=checker_files,
        tolerance=settings.number("tolerance", Passport.tolerance, 0, 1),
        time_limit=settings.number("time_limit", Passport.time_limit, 0.05, 60),
        memory_limit=round(settings.number("memory_limit", Passport.memory_limit, 16, 4096)),
        points=settings.number("points", Passport.points, 0, 1_000_000),
        input_file=_file_name(settings, "input_file"),
        output_file=_file_name(settings, "output_file"),
        flags={language: flags.texts(language) for language in flags.values},
        tests=gather_tests(settings, contents),
        solutions=tuple(
            _solution(path, contents) for path in contents.under("solutions") if path.count("/") > 1
        ),
    )


def _settings(contents: Contents) -> Fields:
    path = contents.find(SETTINGS_FILE)
    if path is None:
        raise InputError(NO_SETTINGS)
    try:
        table = tomllib.loads(contents.text(path))
    except (ValueError, RecursionError) as error:
        phrase = Phrase(
            "This is not valid TOML: {cause}. Text goes in straight quotes, text with backslashes "
            "in single quotes, and a fraction is written with a point.",
            {"cause": str(error)},
        )
        raise InputError(phrase, path) from error
    _refuse_misplaced_keys(table, path)
    return Fields(table, path, KEYS)


def _refuse_misplaced_keys(table: Mapping[str, object], path: str) -> None:
    """TOML gives a line added at the end of the file to the last section."""
    tests = table.get("tests")
    for section in (table.get("flags"), *(tests if isinstance(tests, list) else ())):
        for key in section if isinstance(section, dict) else ():
            if key in KEYS:
                text = Phrase("Move “{key}” above the first line in square brackets.", {"key": key})
                raise InputError(text, path)


def _statement(settings: Fields, contents: Contents) -> str:
    inline, path = settings.text("statement"), contents.find("statement.md")
    if inline and path:
        raise settings.error(Phrase("There is a statement here and in statement.md. Keep one."))
    if inline and _SWALLOWED_BACKSLASH.search(inline):
        raise settings.error(
            Phrase("Double quotes spoil the backslashes of the statement. Use single quotes.")
        )
    return contents.text(path) if path else inline or ""


def _checker(settings: Fields, contents: Contents) -> tuple[str, dict[str, bytes]]:
    checker = (settings.text("checker") or Passport.checker).strip()
    if "." not in checker:
        return checker.lower().replace("_", "-").replace(" ", "-"), {}
    path = contents.find(checker.replace("\\", "/").removeprefix("./"))
    if path is None:
        raise settings.error(Phrase("The checker's file {file} is missing.", {"file": checker}))
    folder, _, name = path.rpartition("/")
    files = {name: contents.files[path]}
    for other in contents.files:
        beside, _, header = other.rpartition("/")
        if beside == folder and header.lower().endswith((".h", ".hpp")):
            files[header] = contents.text(other).encode()
    return name, files


def _file_name(settings: Fields, key: str) -> str | None:
    name = settings.text(key)
    if name and not re.fullmatch(r"\w[\w .-]{0,99}", name):
        phrase = Phrase("“{key}” must be a plain file name, such as data.txt.", {"key": key})
        raise settings.error(phrase)
    return name or None


def _solution(path: str, contents: Contents) -> Solution:
    folder = path.split("/")[1]
    if folder.lower() not in SOLUTION_FOLDERS:
        raise InputError(unknown_name(folder, SOLUTION_FOLDERS), path)
    return Solution(path, SOLUTION_FOLDERS[folder.lower()], contents.files[path])
