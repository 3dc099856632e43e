"""The charts of one problem."""

from flask import Blueprint, render_template, request
from flask_babel import format_percent, gettext

from esop.course.rejudging.statistics import MANY_ATTEMPTS, gather_statistics
from esop.web.access import Who, allow
from esop.web.charts import bar_chart
from esop.web.context import db, viewer

TESTS_DRAWN = 11  # as many bars as the other chart has

pages = Blueprint("statistics", __name__)


@pages.get("/assignments/<int:assignment_id>/statistics")
@allow(Who.STAFF)
def show_statistics(assignment_id: int) -> str:
    found = gather_statistics(db(), assignment_id, viewer(), request.args.get("problem", type=int))
    failures = [(test.name, test.percent) for test in found.tests[:TESTS_DRAWN] if test.failed]
    attempts = [
        (f"{number}+" if number == MANY_ATTEMPTS else str(number), students)
        for number, students in found.solved_in.items()
    ]
    attempts.append((gettext("Not solved"), found.unsolved))
    return render_template(
        "rejudging/statistics.html",
        course=found.course,
        found=found,
        attempts=attempts,
        percent=_percent,
        failures_chart=failures and bar_chart(failures, gettext("Tests that fail most"), _percent),
        attempts_chart=bar_chart(attempts, gettext("Attempts to solve"), "{:.0f}".format),
    )


def _percent(value: float) -> str:
    return str(format_percent(value / 100, "0.#%"))
