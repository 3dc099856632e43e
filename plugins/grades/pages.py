"""The page of grade forecasts, for staff."""

from flask import (
    Blueprint,
    abort,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.kit.web import Link, Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.grades.course import service
from esop.plugins.grades.course.summary import OWN_COLUMNS
from esop.plugins.grades.tables import Purpose

_ADDRESS = "/courses/<int:course_id>/grade-forecast"
_LINES_SHOWN = 20
_LAST_PAGE = 10_000

pages = Blueprint(
    "grades",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/grades",
)
LINKS = [Link(52, "grades.show", Phrase("Forecasts"), Who.STAFF, page=Phrase("Grades"))]


@pages.get(_ADDRESS)
@allow(Who.STAFF)
def show(course_id: int) -> str:
    return _render(course_id)


@pages.get(f"{_ADDRESS}/progress")
@allow(Who.STAFF)
def show_progress(course_id: int) -> ResponseReturnValue:
    """At the end it brings the result, and leaves the forms as they were typed."""
    progress = service.read_progress(db(), course_id, viewer(), now())
    if progress is not None:
        return render_template("grades/progress.html", course_id=course_id, progress=progress)
    reply = make_response(_render(course_id, template="grades/result.html"))
    reply.headers["HX-Retarget"] = "#result"
    return reply


@pages.post(_ADDRESS)
@allow(Who.TEACHER)
def ask(course_id: int) -> ResponseReturnValue:
    courses, personal = request.form.getlist("course", type=int), "personal" in request.form
    service.ask_forecast(db(), course_id, viewer(), courses, personal)
    return redirect(url_for(".show", course_id=course_id), 303)


@pages.post(f"{_ADDRESS}/tables")
@allow(Who.TEACHER)
def upload(course_id: int) -> ResponseReturnValue:
    file, target = request.files.get("file"), request.form.get("target", "").strip()
    purpose = _purpose(course_id)
    try:
        if not (file and file.filename):
            raise InputError(Phrase("Choose a file."))
        kept, dropped = service.save_upload(
            db(), course_id, viewer(), purpose, file.filename[-200:], file.read(), target
        )
    except InputError as error:
        return _render(course_id, errors={purpose: explain(error)}), *refusal_status(error)
    flash(gettext("Rows saved: %(count)s.", count=kept))
    if dropped:
        lines = ", ".join(map(str, dropped[:_LINES_SHOWN])) + ", …" * (len(dropped) > _LINES_SHOWN)
        flash(
            gettext(
                "These rows fit no student, or several, and are left out: #%(rows)s.", rows=lines
            )
        )
    return redirect(url_for(".show", course_id=course_id), 303)


@pages.post(f"{_ADDRESS}/tables/delete")
@allow(Who.TEACHER)
def drop(course_id: int) -> ResponseReturnValue:
    service.drop_upload(db(), course_id, viewer(), _purpose(course_id))
    return redirect(url_for(".show", course_id=course_id), 303)


def _purpose(course_id: int) -> Purpose:
    """An archived course is refused before its form is looked at."""
    service.require_open(db(), course_id, viewer())
    return request.form.get("purpose", type=Purpose) or abort(400)


def _render(
    course_id: int, template: str = "grades/page.html", errors: dict[Purpose, str] | None = None
) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), _LAST_PAGE)
    outlook = service.read_outlook(db(), course_id, viewer(), now(), page)
    return render_template(
        template,
        outlook=outlook,
        course=outlook.course,
        page=page,
        errors=errors or {},
        own_columns=OWN_COLUMNS,
        tab="grades.show",
    )
