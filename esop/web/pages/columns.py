"""Columns for work marked elsewhere: setting them up, and typing or importing their marks."""

from base64 import b64decode, b64encode
from contextlib import suppress

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from flask_wtf import FlaskForm
from wtforms import StringField

from esop.contracts import InputError
from esop.course.gradebook import outside
from esop.course.gradebook.entering import Entry, read_sheet, save_marks
from esop.course.gradebook.importing import MAX_FILE_BYTES, Upload, preview_import
from esop.course.gradebook.outside import OutsideWork
from esop.course.gradebook.typed import read_number
from esop.course.gradebook.weights import MAX_WEIGHT
from esop.course.results import REASON_CHARACTERS
from esop.course.tables import Role
from esop.course.zones import to_wall_clock
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.display import explain, refusal_status
from esop.web.gradebook_forms import (
    AmountField,
    DayField,
    chosen_page,
    chosen_selection,
    filters,
    whole_number,
)

pages = Blueprint("columns", __name__)


class ColumnForm(FlaskForm):  # type: ignore[misc]
    title = StringField(
        lazy_gettext("Title"), render_kw={"required": True, "maxlength": outside.TITLE_CHARACTERS}
    )
    points = AmountField(lazy_gettext("Points"), outside.MAX_POINTS, default=100)
    weight = AmountField(
        lazy_gettext("Weight"),
        MAX_WEIGHT,
        default=1,
        description=lazy_gettext("With 0 it is left out of totals."),
    )
    day = DayField(
        lazy_gettext("Day"),
        description=lazy_gettext("After this day, a student without a mark gets 0."),
    )

    def work(self) -> OutsideWork:
        return OutsideWork(self.title.data or "", self.points.data, self.day.data, self.weight.data)


@pages.route("/courses/<int:course_id>/columns/new", methods=["GET", "POST"])
@allow(Who.TEACHER)
def add_column(course_id: int) -> ResponseReturnValue:
    form = ColumnForm(day=to_wall_clock(now(), g.course.zone).date())
    try:
        if form.validate_on_submit():
            column_id = outside.add_column(db(), course_id, viewer(), form.work(), now())
            return redirect(url_for(".show_sheet", column_id=column_id), 303)
    except InputError as error:
        return _render("column", form=form, error=explain(error)), *refusal_status(error)
    return _render("column", form=form), 400 if form.errors else 200


@pages.route("/columns/<int:column_id>/edit", methods=["GET", "POST"])
@allow(Who.TEACHER)
def change_column(column_id: int) -> ResponseReturnValue:
    g.course, column = outside.read_column(db(), column_id, viewer(), Role.TEACHER)
    form = ColumnForm(obj=column)
    try:
        if form.validate_on_submit():
            outside.change_column(db(), column_id, viewer(), form.work())
            flash(gettext("The column is saved."))
            return redirect(url_for(".show_sheet", column_id=column_id), 303)
    except InputError as error:
        page = _render("column", form=form, column=column, error=explain(error))
        return page, *refusal_status(error)
    return _render("column", form=form, column=column), 400 if form.errors else 200


@pages.post("/columns/<int:column_id>/delete")
@allow(Who.TEACHER)
def delete_column(column_id: int) -> ResponseReturnValue:
    course_id = outside.delete_column(db(), column_id, viewer())
    flash(gettext("The column is deleted."))
    return redirect(url_for("gradebook.show_grid", course_id=course_id), 303)


@pages.get("/columns/<int:column_id>")
@allow(Who.STAFF)
def show_sheet(column_id: int) -> str:
    selection, page = chosen_selection(), chosen_page()
    sheet = read_sheet(db(), column_id, viewer(), selection, page)
    g.course = sheet.course
    return _render("sheet", sheet=sheet, column=sheet.column, selection=selection, page=page)


@pages.post("/columns/<int:column_id>")
@allow(Who.STAFF)
def save_sheet(column_id: int) -> ResponseReturnValue:
    g.course, column = outside.read_column(db(), column_id, viewer())
    entries, reason = _typed_entries(), request.form.get("reason", "")
    saved = save_marks(db(), column_id, viewer(), entries, now(), reason)
    if saved.refused:
        return _render("refused", column=column, saved=saved, page=chosen_page()), 400
    flash(gettext("Marks saved: %(count)d.", count=saved.count))
    page = request.args.get("page")
    return redirect(url_for(".show_sheet", column_id=column_id, page=page, **filters()), 303)


@pages.route("/columns/<int:column_id>/import", methods=["GET", "POST"])
@allow(Who.STAFF, max_bytes=2 * MAX_FILE_BYTES)  # the preview sends the file back in Base64
def import_marks(column_id: int) -> ResponseReturnValue:
    g.course, column = outside.read_column(db(), column_id, viewer())
    if request.method != "POST":
        return _render("import", column=column)
    upload = _sent_upload()
    try:
        preview = preview_import(db(), column_id, viewer(), upload)
    except InputError as error:
        return _render("import", column=column, error=explain(error)), *refusal_status(error)
    kept = b64encode(upload.content).decode()
    return _render("import", column=column, preview=preview, file_name=upload.name, kept=kept)


def _typed_entries() -> list[Entry]:
    entries = []
    for name, text in request.form.items():
        kind, _, number = name.partition("_")
        if kind == "mark" and (account_id := whole_number(number)):
            seen = request.form.get(f"seen_{account_id}")
            before = read_number(seen, outside.MAX_POINTS) if seen else None
            entries.append(Entry(account_id, text, before))
    return entries


def _sent_upload() -> Upload:
    if file := request.files.get("file"):
        return Upload(file.filename or "", file.read())
    form, content = request.form, b""
    with suppress(ValueError):
        content = b64decode(form.get("kept", ""))
    same_sheet = form.get("sheet") == form.get("shown_sheet")
    position = whole_number(form.get("position")) if same_sheet else None
    return Upload(form.get("file_name", ""), content, form.get("sheet"), position)


def _render(template: str, **context: object) -> str:
    return render_template(
        f"gradebook/{template}.html",
        tab="gradebook.show_grid",
        filters=filters(),
        reason_characters=REASON_CHARACTERS,
        **context,
    )
