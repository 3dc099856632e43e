"""How the code is laid out: indentation, spacing and the length of lines."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import ParsedFile

_LONG = 100  # characters
_SPACED = frozenset({"=", ":=", "==", "!=", "<>", "<=", ">=", "+=", "-=", "&&", "||", "==="})
_OPENS = frozenset({"{", "begin", "repeat"})


class Layout(Metric):
    title = Phrase("Layout of the code")
    figures = {
        "indented": Figure(Phrase("Statements indented in step"), "higher", share=True),
        "spaced": Figure(Phrase("Operators with spaces around them"), "higher", share=True),
        "long_lines": Figure(Phrase("Overlong lines"), "lower", share=True),
    }

    def measure(self, program: Program) -> Reading:
        indented, spaced, fits = (
            [(file.name, line, good) for file in program.files for line, good in check(file)]
            for check in (_indentation, _spacing, _width)
        )
        remarks = (
            (indented, Phrase("The indentation of this line does not match its block.")),
            (fits, Phrase("This line is over {limit} characters. Break it up.", {"limit": _LONG})),
            (spaced, Phrase("Put spaces around assignments and comparisons.")),
        )
        advice = []
        for checks, phrase in remarks:
            advice += [Advice(phrase, line, name) for name, line, good in checks if not good][:1]
        values = {
            "indented": _share(indented, True),
            "spaced": _share(spaced, True),
            "long_lines": _share(fits, False),
        }
        return Reading(values, tuple(advice))


def _share(checks: list[tuple[str, int, bool]], outcome: bool) -> float | None:
    return sum(good is outcome for _, _, good in checks) / len(checks) if checks else None


def _width(file: ParsedFile) -> Iterator[tuple[int, bool]]:
    for number, line in enumerate(file.lines, start=1):
        if text := line.rstrip():
            yield number, len(text) <= _LONG


def _spacing(file: ParsedFile) -> Iterator[tuple[int, bool]]:
    tokens, texts = file.tokens, file.texts
    for at in [at for at, text in enumerate(texts) if text in _SPACED]:
        _, text, line, column = tokens[at]
        names_an_argument = file.language == "python" and text == "=" and texts[at - 2] in "(,"
        written, end = file.lines[line - 1], column + len(text)
        # In an f-string's field, a token has the string's column.
        if not names_an_argument and written.startswith(text, column):
            around = written[column - 1 : column] + written[end : end + 1]
            yield line, not around.strip()


def _indentation(file: ParsedFile) -> Iterator[tuple[int, bool]]:
    """A statement should stand level with most others of its block, and right of the block's end.

    Python has no other way to write a block, so there is nothing to check.
    """
    if file.language == "python":
        return
    texts, partners = file.texts, file.partners
    margins = {
        line: len(file.lines[line - 1][: file.tokens[span.start].column].expandtabs(4))
        for line, span in file.line_spans.items()
    }
    for opener in [at for at, text in enumerate(texts) if text in _OPENS and partners[at] > at]:
        members, at = [], opener + 1
        while at < partners[opener]:
            members.append(at)
            at = max(at, partners[at]) + 1
        if any(texts[at] == "case" for at in members) and texts[opener] == "{":
            continue  # there are several good ways to indent under labels
        lines = [
            file.tokens[at].line
            for before, at in pairwise([opener, *members])
            if _starts_a_statement(file, before, at)
        ]
        if lines:
            usual = Counter(margins[line] for line in lines).most_common(1)[0][0]
            inside = usual > margins[file.tokens[partners[opener]].line]
            inside = inside or usual > margins[file.tokens[opener].line]
            yield from ((line, inside and margins[line] == usual) for line in lines)


def _starts_a_statement(file: ParsedFile, before: int, at: int) -> bool:
    first_on_line = file.line_spans[file.tokens[at].line].start == at
    after_one = file.texts[before] in (";", *_OPENS)
    return (
        first_on_line
        and after_one
        and file.texts[at] not in ("else", "{", ".", ",")
        and file.texts[at + 1] != ":"
    )
