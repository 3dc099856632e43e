"""How the code is laid out: indentation, spacing and the length of lines."""

from collections import Counter
from collections.abc import Iterator

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import ParsedFile

_LONG = 100  # characters
_SPACED = frozenset({"=", ":=", "==", "!=", "<>", "<=", ">=", "+=", "-=", "&&", "||", "==="})
_OPENS = frozenset({"{", "begin", "repeat"})
_BEFORE_STATEMENT = _OPENS | {";", "}"}
_NO_STATEMENT = frozenset({"else", "{", ".", ",", "catch", "finally"})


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
        names_an_argument = (
            file.language == "python" and text == "=" and texts[max(0, at - 2)] in ("(", ",")
        )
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
    tokens, texts, partners = file.tokens, file.texts, file.partners
    blocks: dict[int, dict[int, int]] = {}  # by its opener: the margin of each statement's line
    margins: dict[int, int] = {}
    around: list[int] = []  # what is open at the start of the line
    for line, span in file.line_spans.items():
        at = span.start
        margins[line] = len(file.lines[line - 1][: tokens[at].column].expandtabs(4))
        while around and partners[around[-1]] <= at:
            around.pop()
        starts = around and texts[at - 1] in _BEFORE_STATEMENT and texts[at] not in _NO_STATEMENT
        if starts and texts[at + 1] != ":":
            blocks.setdefault(around[-1], {})[line] = margins[line]
        around += [each for each in span if partners[each] >= span.stop]
    for opener, lines in blocks.items():
        # There are several good ways to indent a switch.
        if texts[opener] in _OPENS and texts[opener + 1] != "case":
            used = list(lines.values())
            usual = used[0] if len(set(used)) == 1 else Counter(used).most_common(1)[0][0]
            edge = min(margins[tokens[opener].line], margins[tokens[partners[opener]].line])
            yield from ((line, own == usual > edge) for line, own in lines.items())
