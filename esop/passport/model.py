"""A problem as the judge and the pages see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from esop.contracts import Verdict


@dataclass(frozen=True)
class Test:
    __test__ = False  # pytest would take it for a class of tests

    name: str
    input: bytes  # UTF-8 with `\n` line ends, however the file was saved
    output: bytes
    sample: bool = False  # shown to students; the other tests are hidden


@dataclass(frozen=True)
class TestGroup:
    __test__ = False

    name: str
    points: float
    tests: tuple[str, ...]  # their names
    all_or_nothing: bool = False  # otherwise each test earns an equal share of the points


@dataclass(frozen=True)
class Solution:
    """A known solution, and the verdict that its folder promises."""

    path: str  # within the passport, such as solutions/accepted/sum.py
    expected: Verdict
    content: bytes


@dataclass(frozen=True)
class Passport:
    code: str
    title: str
    tests: tuple[Test, ...]
    statement: str = ""  # Markdown
    checker: str = "tokens"  # a checker's name, or the file name of the teacher's program
    checker_files: Mapping[str, bytes] = field(default_factory=dict)  # that program and its headers
    tolerance: float = 1e-6
    time_limit: float = 1.0  # CPU seconds a test
    memory_limit: int = 256  # MiB
    points: float = 100
    input_file: str | None = None  # these two replace the standard streams
    output_file: str | None = None
    flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by language name
    solutions: tuple[Solution, ...] = ()
    groups: tuple[TestGroup, ...] = ()  # with any, `points` is the sum of theirs
    tags: tuple[str, ...] = ()  # in lower case
    # Every other file by its path: the statement's pictures, a generator, notes.
    attachments: Mapping[str, bytes] = field(default_factory=dict, compare=False)
