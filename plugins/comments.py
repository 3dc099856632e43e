"""The comment ratio, and the comment level after Rees.

The parts of the level are the paper's. Their ranges and default weights are ours.
"""

import re
from collections.abc import Iterable, Iterator

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Comment, Content, ParsedFile, Role, Routine, Token, is_meaningful

# Rees's trapezoids: nothing at the outer bounds, full marks between the inner ones.
_COMMENT_SHARE = (0, 0.15, 0.5, 0.9)
_BLANK_SHARE = (0, 0.08, 0.3, 0.6)
_NAME_LENGTH = (1, 4, 16, 32)
_ROUTINE_LINES = (-1, 0, 30, 100)
_FILE_LINES = (-1, 0, 300, 1000)
_OPENING_WORDS = 3
_WORD = re.compile(r"\w+")
_PREAMBLE = frozenset({"import", "from", "package", "using", "program", "unit", "uses"})


class Comments(Metric):
    title = Phrase("Comments")
    figures = {
        "level": Figure(
            Phrase("Comment level"),
            "higher",
            weights={
                "opening": 20,
                "variables": 15,
                "set_apart": 10,
                "comment_lines": 25,
                "blank_lines": 5,
                "names": 15,
                "routine_length": 5,
                "program_length": 5,
            },
        ),
        "ratio": Figure(Phrase("Lines with comments"), share=True),
        "starter": Figure(Phrase("Comments left from the starter"), share=True),
        "opening": Figure(Phrase("Opening comment"), "higher", share=True),
        "variables": Figure(Phrase("Variables explained"), "higher", share=True),
        "set_apart": Figure(Phrase("Comments set apart from code"), "higher", share=True),
        "comment_lines": Figure(Phrase("Score for the amount of comments"), "higher", share=True),
        "blank_lines": Figure(Phrase("Score for blank lines"), "higher", share=True),
        "names": Figure(Phrase("Score for names"), "higher", share=True),
        "routine_length": Figure(Phrase("Score for function length"), "higher", share=True),
        "program_length": Figure(Phrase("Score for program length"), "higher", share=True),
    }

    def measure(self, program: Program) -> Reading:
        files = [_Commented(file) for file in program.files if file.tokens]
        written = sum(len(each.file.code_lines | each.own_lines) for each in files)
        blank = sum(not line.strip() for each in files for line in each.file.lines)
        prose = sum(len(_lines_of(each.first_sayings())) for each in files)
        variables = [(each, *found) for each in files for found in each.variables()]
        given = (c.content is Content.STARTER for each in files for c in each.file.comments)
        values = {
            "ratio": sum(len(each.own_lines) for each in files) / written,
            "starter": _mean(given) if program.starter else None,
            "opening": _mean(each.has_opening() for each in files),
            "variables": _mean(explained for _, _, explained in variables),
            "set_apart": _mean(apart for each in files for apart in each.set_apart()) or 0.0,
            "comment_lines": _score(prose / written, _COMMENT_SHARE),
            "blank_lines": _score(blank / (blank + written), _BLANK_SHARE),
            "names": _mean(
                is_meaningful(name) * _score(len(name), _NAME_LENGTH)
                for name in {name for each in files for name in each.names()}
            ),
            "routine_length": _mean(
                _score(lines, _ROUTINE_LINES)
                for each in files
                for lines in each.file.lengths.values()
            ),
            "program_length": _mean(_score(len(e.file.code_lines), _FILE_LINES) for e in files),
        }
        opening = Phrase("Begin the file with a comment that says what it is for.")
        advice = [Advice(opening, 1, each.file.name) for each in files if not each.has_opening()][
            :2
        ]
        for each, token, explained in variables:
            if not explained and not is_meaningful(token.text):
                phrase = Phrase("Say in a comment what “{name}” holds.", {"name": token.text})
                advice.append(Advice(phrase, token.line, each.file.name))
                break
        return Reading(values, tuple(advice))


class _Commented:
    """One file's comments, less the starter's."""

    def __init__(self, file: ParsedFile) -> None:
        self.file = file
        self.prose = [each for each in file.comments if each.content is Content.PROSE]
        self.own_lines = _lines_of(c for c in file.comments if c.content is not Content.STARTER)

    def first_sayings(self) -> Iterable[Comment]:
        """A comment pasted many times counts once."""
        return {comment.text: comment for comment in self.prose}.values()

    def has_opening(self) -> bool:
        """Whether a few words stand before any code but imports and the program's name."""
        tokens, start = self.file.tokens, 0
        while start < len(tokens) and tokens[start].text in _PREAMBLE:
            line = tokens[start].line
            while start < len(tokens) and tokens[start].line == line:
                start += 1
        opening = [each for each in self.prose if each.before <= start]
        routines = self.file.routines
        if self.file.language == "python" and routines and routines[0].first == start:
            opening += [c for c in self.file.comments_on(routines[0]) if c.content is Content.PROSE]
        return sum(len(each.text.split()) for each in opening) >= _OPENING_WORDS

    def variables(self) -> Iterator[tuple[Token, bool]]:
        """Each variable but loop counters, and whether a comment beside or above explains it."""
        file = self.file
        explained = {each.line if each.trailing else each.last_line + 1 for each in self.prose}
        mentions: dict[Routine, set[str]] = {}
        for at, role in file.variables:
            token, owner = file.tokens[at], file.owners[at]
            if role is Role.PARAMETER and owner:
                if owner not in mentions:
                    about = [c.text for c in file.comments_on(owner) if c.content is Content.PROSE]
                    mentions[owner] = set(_WORD.findall(" ".join(about)))
                yield token, token.text in mentions[owner]
            elif role is Role.VARIABLE:
                yield token, token.line in explained

    def set_apart(self) -> Iterator[bool]:
        """A comment is set apart if it has its own line, or space between the code and it."""
        for each in self.prose:
            yield not each.trailing or self.file.lines[each.line - 1][each.column - 1].isspace()

    def names(self) -> Iterator[str]:
        file = self.file
        yield from (file.texts[at] for at, role in file.variables if role is not Role.COUNTER)
        yield from (each.name for each in file.routines if each.name not in ("", "main"))


def _lines_of(comments: Iterable[Comment]) -> set[int]:
    return {line for each in comments for line in range(each.line, each.last_line + 1)}


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return sum(listed) / len(listed) if listed else None


def _score(value: float, bounds: tuple[float, float, float, float]) -> float:
    low, start, stop, high = bounds
    if start <= value <= stop:
        return 1.0
    return max(0.0, min((value - low) / (start - low), (high - value) / (high - stop)))
