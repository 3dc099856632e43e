"""A quiz's item analysis."""

from flask import Blueprint, render_template
from flask_babel import format_decimal, format_percent, gettext

from esop.contracts import Phrase
from esop.kit.charts import Axis, bar_chart, scatter_chart
from esop.kit.web import Link, Who, allow, db, now, viewer
from esop.plugins.quiz.analysis.findings import FEWEST, Analysis, Flag
from esop.plugins.quiz.analysis.quizzes import read_analysis

pages = Blueprint("analysis", __name__)
QUIZ_LINKS = [Link(50, "quiz.analysis.show_analysis", Phrase("Analysis"), Who.STAFF)]


@pages.get("/quizzes/<int:quiz_id>/analysis")
@allow(Who.STAFF)
def show_analysis(quiz_id: int) -> str:
    report = read_analysis(db(), quiz_id, viewer(), now())
    return render_template(
        "quiz/analysis.html",
        assignment=report.issued,
        report=report,
        fewest=FEWEST,
        **(_charts(report.analysis) if report.analysis else {}),
    )


def _charts(analysis: Analysis) -> dict[str, object]:
    clouds: dict[str, list[tuple[float, float]]] = {
        gettext("Work well"): [],
        gettext("Need a look"): [],
    }
    sound, doubtful = clouds.values()
    for item in analysis.items:
        if item.difficulty is not None:
            cloud = doubtful if {Flag.WRONG_KEY, Flag.WEAK} & set(item.flags) else sound
            cloud.append((item.difficulty, item.discrimination or 0))
    lowest = min(0, *(item.discrimination or 0 for item in analysis.items))
    x = Axis(gettext("Answered right"), format_percent, (0, 1))
    y = Axis(gettext("Discrimination"), format_decimal, (lowest, 1))
    bars = [(f"{10 * n}–{10 * n + 10}%", count) for n, count in enumerate(analysis.spread)]
    return {
        "cloud": scatter_chart(clouds, gettext("Questions"), x, y),
        "spread": bar_chart(bars[::-1], gettext("Students by right answers"), "{:.0f}".format),
    }
