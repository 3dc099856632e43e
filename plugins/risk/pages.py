"""The staff's page of risks, and the teacher's choice of past cohorts."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import format_decimal, gettext
from markupsafe import Markup

from esop.contracts import InputError, Phrase
from esop.kit.charts import Axis, line_chart
from esop.kit.web import Link, Who, allow, an_id, db, explain, now, refusal_status, viewer
from esop.plugins.risk import history
from esop.plugins.risk.outlook import Choice, keep_fresh, read_outlook
from esop.plugins.risk.summary import Series
from esop.tables import LARGE

_MAX_PAGE = 10_000
_UPLOAD_BYTES = min(LARGE.size, 10 << 20)

pages = Blueprint(
    "risk",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/risk",
)
LINKS = [Link(50, "risk.show_risks", Phrase("Forecasts"), Who.STAFF, page=Phrase("Risk"))]


@pages.get("/courses/<int:course_id>/risk")
@allow(Who.STAFF)
def show_risks(course_id: int) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), _MAX_PAGE)
    choice = Choice(request.args.get("group"), request.args.get("unit", type=int), page)
    return render_template(
        "risk/risks.html",
        freshness=keep_fresh(db(), course_id, viewer(), now()),
        outlook=read_outlook(db(), course_id, viewer(), choice),
        choice=choice,
        draw=_draw,
    )


@pages.get("/courses/<int:course_id>/risk/progress")
@allow(Who.STAFF)
def show_progress(course_id: int) -> ResponseReturnValue:
    busy = keep_fresh(db(), course_id, viewer(), now()).busy
    return "", 204, {} if busy else {"HX-Refresh": "true"}


@pages.post("/courses/<int:course_id>/risk/refresh")
@allow(Who.STAFF)
def refresh(course_id: int) -> ResponseReturnValue:
    keep_fresh(db(), course_id, viewer(), now(), anyway=True)
    return redirect(url_for(".show_risks", course_id=course_id), 303)


@pages.get("/courses/<int:course_id>/risk/history")
@allow(Who.TEACHER)
def show_history(course_id: int, error: str = "") -> str:
    found = history.read_history(db(), course_id, viewer())
    return render_template("risk/history.html", history=found, error=error)


@pages.post("/courses/<int:course_id>/risk/history/courses")
@allow(Who.TEACHER)
def choose_courses(course_id: int) -> ResponseReturnValue:
    history.choose_courses(db(), course_id, viewer(), request.form.getlist("past", type=int))
    return _saved(course_id)


@pages.post("/courses/<int:course_id>/risk/history/tables")
@allow(Who.TEACHER, max_bytes=_UPLOAD_BYTES)
def add_table(course_id: int) -> ResponseReturnValue:
    file, pass_mark = request.files.get("file"), request.form.get("pass_mark", 0.0, type=float)
    name, content = (file.filename or "", file.read()) if file else ("", b"")
    try:
        history.add_table(db(), course_id, viewer(), name, content, pass_mark)
    except InputError as error:
        return show_history(course_id, explain(error)), *refusal_status(error)
    return _saved(course_id)


@pages.post("/courses/<int:course_id>/risk/history/tables/remove")
@allow(Who.TEACHER)
def remove_table(course_id: int) -> ResponseReturnValue:
    history.remove_table(db(), course_id, viewer(), request.form.get("table", 0, type=an_id))
    return _saved(course_id)


def _saved(course_id: int) -> ResponseReturnValue:
    flash(gettext("Saved. The forecast is being updated."))
    return redirect(url_for(".show_history", course_id=course_id), 303)


def _draw(series: Series, ahead: bool) -> Markup:
    last, count = len(series.failing), series.next
    lines = {gettext("Students who failed"): list(enumerate(series.failing, 1))}
    if ahead:
        start = last, count.now
        lines[gettext("Forecast")] = [start, (last + 1, count.failing)]
        lines[gettext("%(level)s interval", level="80%")] = [
            start,
            (last + 1, count.low),
            (last + 1, count.high),
            start,
        ]
    top = max(*series.failing, count.high if ahead else 0, 4)
    return line_chart(
        lines,
        gettext("Students failing at each checkpoint"),
        Axis(gettext("Checkpoint"), _whole, (1, max(last + ahead, 2))),
        Axis(gettext("Students"), _whole, (0, top)),
    )


def _whole(value: float) -> str:
    return "" if value % 1 else f"{value:g}"


@pages.app_template_filter("reason")
def _reason(phrase: Phrase) -> str:
    """With its numbers as the reader's language writes them."""
    values = {
        name: value if isinstance(value, str) else format_decimal(value)
        for name, value in phrase.values.items()
    }
    return Phrase(phrase.text, values).render(gettext)
