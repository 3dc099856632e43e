"""How deeply branches and loops stand inside one another. `else if` is no deeper than its `if`."""

from collections.abc import Iterator

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import ParsedFile, Routine

_DEEP = 4


class Nesting(Metric):
    title = Phrase("Nesting")
    figures = {
        "max": Figure(Phrase("Deepest nesting"), "lower"),
        "mean": Figure(Phrase("Mean depth of a branch or loop"), "lower"),
    }

    def measure(self, program: Program) -> Reading:
        blocks = [(file, *each) for file in program.files for each in _depths(file)]
        blocks.sort(key=lambda each: -each[1])
        advice: dict[tuple[str, Routine | None], Advice] = {}  # a routine's deepest place
        for file, depth, at in blocks:
            if depth >= _DEEP:
                phrase = Phrase(
                    "Branches and loops are nested {depth} deep here. Return early, or move the "
                    "inner part into a function.",
                    {"depth": depth},
                )
                note = Advice(phrase, file.tokens[at].line, file.name)
                advice.setdefault((file.name, file.owners[at]), note)
        depths = [depth for _, depth, _ in blocks]
        mean = sum(depths) / len(depths) if depths else None
        return Reading({"max": max(depths, default=0), "mean": mean}, tuple(advice.values()))


def _depths(file: ParsedFile) -> Iterator[tuple[int, int]]:
    """Each block's depth, from 1, and its keyword."""
    around: list[int] = []  # where the enclosing blocks end
    for first, last in file.blocks:
        while around and around[-1] < first:
            around.pop()
        around.append(last)
        yield len(around), first
