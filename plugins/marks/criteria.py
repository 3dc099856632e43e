"""What a mark is suggested from: the tests, the solve time, and each metric's main figure."""

from collections.abc import Mapping
from functools import cache

from pydantic import TypeAdapter

from esop.contracts import Figure, Phrase
from esop.measuring import Measurement, known_metrics, reweigh

TESTS, TIME = "tests", "time"
COMPLEXITY, VOLUME, COMMENTS = "cyclomatic.program", "halstead.volume", "comments.level"
USUAL, LATE = "usual", "late"  # parts of a mark that are no criteria

Figures = Mapping[str, float]  # by full name; what is missing is left out

MEASUREMENT = TypeAdapter(Measurement)


@cache
def criteria() -> dict[str, Figure]:
    found = {
        TESTS: Figure(Phrase("Tests passed"), "higher", share=True),
        TIME: Figure(Phrase("Solve time, minutes"), "lower"),
    }
    for name, metric in known_metrics().items():
        for key, figure in list(metric.figures.items())[:1]:
            if not figure.words:
                found[f"{name}.{key}"] = figure
    return found


def is_amount(name: str) -> bool:
    """Whether it means something only against other solutions of the same problem."""
    return not (criteria()[name].share or criteria()[name].weights)


def label_of(part: str) -> Phrase:
    if part in criteria():
        return criteria()[part].label
    others = {USUAL: Phrase("An average program"), LATE: Phrase("Late penalty")}
    return others.get(part, Phrase("The plugin {name}", {"name": part.partition(".")[0]}))


def figures_of(
    measurement: Measurement, minutes: float | None, weights: Mapping[str, float]
) -> dict[str, float]:
    """`weights` are the teacher's, of the parts of figures such as the comment level."""
    numbers = (reweigh(measurement, weights) if weights else measurement).numbers()
    numbers[TIME] = minutes
    return {name: value for name, value in numbers.items() if value is not None}
