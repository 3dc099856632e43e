"""McCabe's cyclomatic complexity: one more than the number of decisions."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import ParsedFile, Routine

_BANDS = {"simple": 10, "moderate": 20, "complex": 50}  # the paper's upper bounds


class Cyclomatic(Metric):
    title = Phrase("Cyclomatic complexity")
    figures = {
        "program": Figure(Phrase("Complexity of the program"), "lower"),
        "max": Figure(Phrase("Complexity of the hardest function"), "lower"),
        "mean": Figure(Phrase("Mean complexity of a function"), "lower"),
        "band": Figure(
            Phrase("Complexity band"),
            words={
                "simple": Phrase("simple"),
                "moderate": Phrase("moderate"),
                "complex": Phrase("complex"),
                "untestable": Phrase("too complex to test"),
            },
        ),
    }

    def measure(self, program: Program) -> Reading:
        counts = [
            (branches, file, routine)
            for file in program.files
            for routine, branches in _branches(file).items()
        ]
        counts.sort(key=lambda each: -each[0])
        branches = sum(each[0] for each in counts)
        values = {
            "program": 1 + branches,
            "max": 1 + counts[0][0] if counts else 1,
            "mean": 1 + branches / max(1, len(counts)),
        }
        band = next((name for name, top in _BANDS.items() if 1 + branches <= top), "untestable")
        advice = tuple(_advise(*each) for each in counts if 1 + each[0] > _BANDS["simple"])
        return Reading({**values, "band": band}, advice)


def _branches(file: ParsedFile) -> dict[Routine | None, int]:
    """Top-level code counts as one more routine, if it has any decision."""
    counts: dict[Routine | None, int] = dict.fromkeys(file.routines, 0)
    for at in file.decisions:
        counts[file.owners[at]] = counts.get(file.owners[at], 0) + 1
    return counts


def _advise(count: int, file: ParsedFile, routine: Routine | None) -> Advice:
    if routine:
        phrase = Phrase(
            "This function has {count} branches. Split it into smaller ones, each with one job.",
            {"count": count},
        )
        return Advice(phrase, routine.line, file.name)
    phrase = Phrase(
        "The main program has {count} branches. Move parts of it into functions.", {"count": count}
    )
    first = next(at for at in file.decisions if not file.owners[at])
    return Advice(phrase, file.tokens[first].line, file.name)
