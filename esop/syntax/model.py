"""What parsing yields. Lines count from 1; any other position is an index into the tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple


class Kind(StrEnum):
    NAME = auto()
    KEYWORD = auto()
    NUMBER = auto()
    STRING = auto()  # characters and regular expressions too
    OPERATOR = auto()  # brackets and separators too
    COMMENT = auto()
    DIRECTIVE = auto()  # a preprocessor's line, or Pascal's {$…}


class Token(NamedTuple):
    kind: Kind
    text: str  # Pascal's keywords are in lower case, and its names as they were first spelled
    line: int
    column: int  # from 0

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")


class Content(StrEnum):
    """What a comment holds."""

    PROSE = auto()
    CODE = auto()
    FILLER = auto()  # no words, a bare TODO, an editor's boilerplate
    STARTER = auto()  # the teacher's own words; only one who has the starter file can tell


class Comment(NamedTuple):
    """A comment or a docstring."""

    text: str  # without the marks around it, its words parted by single spaces
    content: Content
    line: int
    last_line: int
    column: int
    before: int  # the next token; past the last one at the end of the file
    trailing: bool  # code stands before it on its line


class Routine(NamedTuple):
    """A function, method or procedure that has a body."""

    name: str  # empty if it has none
    line: int  # of its name
    first: int  # where its heading starts, with modifiers and decorators
    body: int  # the token that opens its body: `{`, `:`, `=>` or `begin`
    last: int


class Block(NamedTuple):
    """A branch, loop or switch with the statements under it."""

    first: int  # its keyword
    last: int


class Role(StrEnum):
    VARIABLE = auto()
    PARAMETER = auto()
    COUNTER = auto()  # of a loop, or what a handler catches


class Variable(NamedTuple):
    at: int  # its name, where it is declared or first assigned
    role: Role


class Structure(NamedTuple):
    """What each family of languages finds in its tokens, in the order of the source."""

    routines: list[Routine]
    decisions: list[int]
    blocks: list[Block]
    variables: list[Variable]


@dataclass(frozen=True)
class ParsedFile:
    name: str
    language: str
    lines: Sequence[str]
    tokens: Sequence[Token]  # the code alone; the fields of an f-string or template follow it
    texts: Sequence[str]  # of the tokens
    partners: Sequence[int]  # of each bracket, `begin` or `end`; any other token's is itself
    comments: Sequence[Comment]
    directives: Sequence[Token]
    routines: Sequence[Routine]  # an outer one comes before those inside it
    decisions: Sequence[int]  # McCabe's
    blocks: Sequence[Block]  # an outer one comes before those inside it
    variables: Sequence[Variable]

    @cached_property
    def owners(self) -> Sequence[Routine | None]:
        """The innermost routine of each token; None in top-level code."""
        return find_owners(self.routines, len(self.tokens))

    @cached_property
    def code_lines(self) -> frozenset[int]:
        lines = {token.line for token in self.tokens}
        for token in (*self.directives, *(each for each in self.tokens if "\n" in each.text)):
            lines.update(range(token.line, token.last_line + 1))
        return frozenset(lines)

    @cached_property
    def lengths(self) -> dict[Routine | None, int]:
        """The lines of code of each routine, and of the top level, without inner routines."""
        lengths: dict[Routine | None, int] = {}
        places = zip(self.owners, [token.line for token in self.tokens], strict=True)
        for owner, _ in dict.fromkeys(places):
            lengths[owner] = lengths.get(owner, 0) + 1
        return lengths

    @cached_property
    def line_spans(self) -> dict[int, range]:
        """The tokens that start on each line."""
        lines = [token.line for token in self.tokens]
        ends = {line: at + 1 for at, line in enumerate(lines)}
        starts = dict(zip(reversed(lines), range(len(lines) - 1, -1, -1), strict=True))
        return {line: range(starts[line], end) for line, end in ends.items()}

    def comments_on(self, routine: Routine) -> list[Comment]:
        """The comments just above a routine, beside its heading, or opening its body."""
        top = self.tokens[routine.first].line
        above: list[Comment] = []
        for comment in reversed(self._comments_before.get(routine.first, [])):
            if not comment.trailing and comment.last_line >= top - 2:
                above.insert(0, comment)
                top = comment.line
        beside = self._comments_before.get(routine.body, [])
        inside = self._comments_before.get(routine.body + 1, [])
        opens = self.tokens[routine.body].line
        if self.language != "python":  # elsewhere, such a comment is about the first statement
            inside = [comment for comment in inside if comment.line == opens]
        return above + beside + inside

    @cached_property
    def _comments_before(self) -> dict[int, list[Comment]]:
        found: dict[int, list[Comment]] = {}
        for comment in self.comments:
            found.setdefault(comment.before, []).append(comment)
        return found


def find_owners(routines: Sequence[Routine], count: int) -> list[Routine | None]:
    """The innermost routine of each of `count` tokens."""
    owners: list[Routine | None] = []
    unfinished: list[Routine] = []

    def fill(end: int) -> None:
        while unfinished and unfinished[-1].last < end:
            routine = unfinished.pop()
            owners.extend([routine] * (routine.last + 1 - len(owners)))
        owners.extend([unfinished[-1] if unfinished else None] * (end - len(owners)))

    for routine in routines:
        fill(routine.first)
        unfinished.append(routine)
    fill(count)
    return owners
