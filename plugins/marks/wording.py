"""Figures, doubts and charts as the pages show them."""

from flask_babel import format_decimal, format_percent, gettext
from markupsafe import Markup

from esop.contracts import Figure, Phrase
from esop.kit.charts import Axis, line_chart, scatter_chart
from esop.plugins.marks.cells import Doubt, Shelf
from esop.plugins.marks.report import MEAN, RUBRIC, Report

DOUBTS = {
    Doubt.FAST: Phrase("Solved unusually fast"),
    Doubt.UNJUDGED: Phrase("An attempt met a judge error"),
    Doubt.UNMEASURED: Phrase("Not fully measured"),
    Doubt.UNTRIED: Phrase("Not yet checked against your marks"),
    Doubt.UNLIKE: Phrase("Unlike the marked programs"),
    Doubt.WIDE: Phrase("May miss by more than the allowed error"),
}
SHELVES = {
    Shelf.ALL: Phrase("Handed in"),
    Shelf.UNMARKED: Phrase("Without a mark"),
    Shelf.OWN: Phrase("Marked by hand"),
    Shelf.ACCEPTED: Phrase("Suggestion accepted"),
    Shelf.CHANGED: Phrase("Changed since the mark"),
    Shelf.FAST: Phrase("Solved unusually fast"),
}
METHODS = {
    "blend": Phrase("A Gaussian process blended with trees"),
    "network": Phrase("A neural network"),
    "linear": Phrase("Linear regression"),
    RUBRIC: Phrase("The rubric"),
    MEAN: Phrase("Always the mean mark"),
}
REASONS = {
    "contradicts": Phrase("A very similar program has a very different mark"),
    "mark": Phrase("The mark is far from what the others suggest"),
    "inputs": Phrase("The program's figures are unusual"),
}


def figure_text(value: float | None, figure: Figure) -> str:
    if value is None:
        return "—"
    if figure.share:
        return str(format_percent(value))
    return str(format_decimal(value, "#,##0.#" if abs(value) < 100 else "#,##0"))


def reason_for(penalty: float) -> str:
    if not penalty:
        return str(gettext("Marked by the tests and the quality of the code."))
    return str(
        gettext(
            "Marked by the tests and the quality of the code, less %(penalty)s for lateness.",
            penalty=format_percent(penalty / 100, "0.##%"),
        )
    )


def curve_chart(report: Report, allowed_error: float) -> Markup:
    fit, validation = report.curves
    epochs = max(len(fit), 10)
    lines = {
        gettext("Marks trained on"): list(enumerate(fit, start=1)),
        gettext("Marks held out"): list(enumerate(validation, start=1)),
        gettext("Allowed error"): [(0, allowed_error), (epochs, allowed_error)],
    }
    top = 1.1 * max(allowed_error, *fit, *validation)
    x, y = Axis(gettext("Epoch"), _number), Axis(gettext("Mean error"), _percent, (0, top or 1))
    return line_chart(lines, gettext("The neural network's error curve"), x, y)


def agreement_chart(report: Report) -> Markup:
    pairs = [(each.mark, mark) for each, mark in zip(report.examples, report.unseen, strict=True)]
    aside = {each.example for each in report.suspicions}
    clouds = {gettext("Marks trained on"): [p for at, p in enumerate(pairs) if at not in aside]}
    if aside:
        clouds[gettext("Set aside")] = [pairs[at] for at in sorted(aside)]
    span = (min(90, min(map(min, pairs)) // 10 * 10), 100)
    x, y = (Axis(title, _percent, span) for title in (gettext("Teacher"), gettext("Learned model")))
    title = gettext("The teacher's marks against the model's")
    return scatter_chart(clouds, title, x, y, [(end, end) for end in span])


def _number(value: float) -> str:
    return str(format_decimal(value))


def _percent(value: float) -> str:
    return str(format_percent(value / 100, "0.#%"))
