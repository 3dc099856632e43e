"""Code that repeats within one program, line for line but for its numbers and strings."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Kind, ParsedFile

_LINES = 4  # the shortest repeat, not counting lines such as `}` or `else`
_TOKENS = 30  # and the least that it holds
_NO_CONTENT = frozenset({*"{}()[];:,-0", "begin", "end", "else"})  # brackets, and rows of data
_HEADERS = frozenset({"import", "from", "using", "package"})


class Duplication(Metric):
    title = Phrase("Repeated code")
    figures = {"share": Figure(Phrase("Lines that repeat earlier ones"), "lower", share=True)}

    def measure(self, program: Program) -> Reading:
        seen: dict[tuple[tuple[str, ...], ...], tuple[str, int, int]] = {}
        repeats: list[tuple[int, Advice]] = []
        total = 0
        for file in program.files:
            shapes = _shapes(file)
            lines, rows = list(shapes), list(shapes.values())
            total += len(rows)
            runs: list[tuple[int, int, str, int]] = []  # rows from and to; the original's place
            for at in range(len(rows) - _LINES + 1):
                window = tuple(rows[at : at + _LINES])
                name, row, line = seen.setdefault(window, (file.name, at, lines[at]))
                if (name == file.name and at < row + _LINES) or sum(map(len, window)) < _TOKENS:
                    continue
                if runs and at < runs[-1][1]:
                    start, _, name, line = runs.pop()
                    runs.append((start, at + _LINES, name, line))
                else:
                    runs.append((at, at + _LINES, name, line))
            for start, end, name, line in runs:
                phrase = _repeats(lines[start], lines[end - 1], line, name, file.name)
                repeats.append((end - start, Advice(phrase, lines[start], file.name)))
        repeats.sort(key=lambda each: -each[0])
        share = sum(count for count, _ in repeats) / total if total else None
        return Reading({"share": share}, tuple(advice for _, advice in repeats))


def _shapes(file: ParsedFile) -> dict[int, tuple[str, ...]]:
    """The lines that say something, with `0` for each number and string."""
    number, string = Kind.NUMBER, Kind.STRING
    texts = tuple(["0" if t.kind is number or t.kind is string else t.text for t in file.tokens])
    return {
        line: shape
        for line, span in file.line_spans.items()
        if not _NO_CONTENT.issuperset(shape := texts[span.start : span.stop])
        and shape[0] not in _HEADERS
    }


def _repeats(first: int, last: int, line: int, original: str, name: str) -> Phrase:
    if original == name:
        return Phrase(
            "Lines {first} to {last} repeat the code at line {line}. Write it once, in a function "
            "or a loop.",
            {"first": first, "last": last, "line": line},
        )
    return Phrase(
        "Lines {first} to {last} repeat the code at line {line} of {file}. Write it once.",
        {"first": first, "last": last, "line": line, "file": original},
    )
