"""A course's settings, its copy for a new term, and one student's data."""

import json
from collections.abc import Iterable
from urllib.parse import quote

from flask import (
    Blueprint,
    Response,
    flash,
    g,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from flask_babel import lazy_gettext as _
from flask_wtf import FlaskForm
from wtforms import DateField, SelectField, StringField

from esop.contracts import InputError, Phrase
from esop.course.errors import NotFound
from esop.course.people.new_course import zone_names
from esop.course.upkeep.copying import copy_course, suggest_dates
from esop.course.upkeep.erasure import erase_student
from esop.course.upkeep.packing import pack_record
from esop.course.upkeep.record import read_record, short_name
from esop.course.upkeep.settings import change_settings, set_archived
from esop.course.upkeep.students import describe_student, read_plugin_rows
from esop.course.zones import write_moment
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.display import explain, refusal_status
from esop.web.menus import Link

pages = Blueprint("upkeep", __name__, url_prefix="/courses/<int:course_id>")
LINKS = [Link(70, "upkeep.show_settings", Phrase("Settings"), Who.TEACHER)]


class SettingsForm(FlaskForm):  # type: ignore[misc]
    title = StringField(_("Title"), default="")
    zone = SelectField(_("Time zone"), choices=zone_names, default="")


class CopyForm(FlaskForm):  # type: ignore[misc]
    title = StringField(_("Title of the new course"), default="")
    first_day = DateField(_("This term began on"))
    next_first_day = DateField(_("The new term begins on"))


@pages.get("/settings")
@allow(Who.TEACHER)
def show_settings(course_id: int) -> str:
    return render_template("upkeep/settings.html", form=SettingsForm(obj=g.course))


@pages.post("/settings")
@allow(Who.TEACHER)
def save_settings(course_id: int) -> ResponseReturnValue:
    form = SettingsForm()
    try:
        change_settings(db(), course_id, viewer(), form.title.data, form.zone.data)
    except InputError as error:
        return _refuse("upkeep/settings.html", error, form=form)
    return _to_settings(course_id, gettext("The settings are saved."))


@pages.post("/settings/archive")
@allow(Who.TEACHER)
def archive(course_id: int) -> ResponseReturnValue:
    set_archived(db(), course_id, viewer(), True)
    return redirect(url_for(".show_settings", course_id=course_id), 303)  # its banner tells


@pages.post("/settings/unarchive")
@allow(Who.TEACHER)
def unarchive(course_id: int) -> ResponseReturnValue:
    set_archived(db(), course_id, viewer(), False)
    return _to_settings(course_id, gettext("The course is back from the archive."))


@pages.get("/settings/copy")
@allow(Who.TEACHER)
def show_copy(course_id: int) -> str:
    dates = suggest_dates(db(), course_id, viewer(), now())
    form = CopyForm(obj=dates, title=f"{g.course.title} ({dates.next_first_day.year})")
    return render_template("upkeep/copy.html", form=form)


@pages.post("/settings/copy")
@allow(Who.TEACHER)
def copy(course_id: int) -> ResponseReturnValue:
    form = CopyForm()
    try:
        if not (form.first_day.data and form.next_first_day.data):
            raise InputError(Phrase("Give both dates, each with its day, month and year."))
        shift = form.next_first_day.data - form.first_day.data
        new_id = copy_course(db(), course_id, viewer(), form.title.data, shift, now())
    except InputError as error:
        return _refuse("upkeep/copy.html", error, form=form)
    flash(gettext("This is the new course. Check its dates, and then add the students."))
    return redirect(url_for("home.show_course", course_id=new_id), 303)


@pages.get("/students/<int:account_id>/data")
@allow(Who.TEACHER)
def show_student(course_id: int, account_id: int) -> str:
    held = describe_student(db(), course_id, account_id, viewer())
    return render_template("upkeep/student.html", held=held)


@pages.get("/students/<int:account_id>/data.zip")
@allow(Who.MEMBER)
def export_student(course_id: int, account_id: int) -> ResponseReturnValue:
    record = read_record(db(), course_id, account_id, viewer(), now())
    report = render_template("upkeep/record.html", record=record, write_moment=write_moment)
    name = f"{short_name(record.marks.student.name)} - {short_name(g.course.title)}.zip"
    return _download(pack_record(db(), record, report), "application/zip", name)


@pages.get("/students/<int:account_id>/plugins.json")
@allow(Who.TEACHER)
def export_plugin_rows(course_id: int, account_id: int) -> ResponseReturnValue:
    rows = read_plugin_rows(db(), course_id, account_id, viewer())
    text = json.dumps(rows, ensure_ascii=False, indent=1, default=str)
    return _download([text.encode()], "application/json", f"plugins-{account_id}.json")


@pages.post("/students/<int:account_id>/data")
@allow(Who.TEACHER)
def erase(course_id: int, account_id: int) -> ResponseReturnValue:
    try:
        erased = erase_student(db(), course_id, account_id, viewer(), request.form.get("login", ""))
    except InputError as error:
        held = describe_student(db(), course_id, account_id, viewer())
        return _refuse("upkeep/student.html", error, held=held)
    except NotFound:  # the second half of a double click
        return _to_settings(course_id, gettext("This course holds nothing on that student."))
    if erased.account:
        message = gettext("The student's data and account are erased.")
    else:
        message = gettext("The student's data is erased from this course. Their account stays.")
    if not erased.wiped:
        message += " " + gettext(
            "Traces stay in the database's file until the server is next started. "
            "Ask the administrator to restart it."
        )
    return _to_settings(course_id, message)


def _download(chunks: Iterable[bytes], media: str, name: str) -> Response:
    saved_as = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(chunks, mimetype=media, headers={"Content-Disposition": saved_as})


def _refuse(template: str, error: InputError, **context: object) -> ResponseReturnValue:
    return render_template(template, error=explain(error), **context), *refusal_status(error)


def _to_settings(course_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show_settings", course_id=course_id), 303)
