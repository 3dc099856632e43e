"""A course's reading pages and their attachments."""

import re
from collections.abc import Sequence
from datetime import datetime
from html import unescape
from io import BytesIO
from unicodedata import normalize
from urllib.parse import unquote

from flask import Blueprint, flash, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from flask_babel import lazy_gettext as _
from flask_wtf import FlaskForm
from markupsafe import Markup
from wtforms import BooleanField, DateTimeLocalField, IntegerField, StringField, TextAreaField
from wtforms.validators import Optional, ValidationError

from esop.contracts import InputError, Phrase
from esop.course.errors import NotFound
from esop.course.materials import pages as reading_pages
from esop.course.materials.attachments import UPLOAD_BYTES, Attached, Upload, upload_too_large
from esop.course.materials.pages import TEXT_CHARACTERS, Reading, Writing
from esop.course.materials.texts import Overtaken, accept_text
from esop.course.zones import to_instant, to_wall_clock
from esop.web.access import MAX_REQUEST_BYTES, Who, allow
from esop.web.context import db, now, viewer
from esop.web.display import explain, refusal_status
from esop.web.menus import Link
from esop.web.statements import render_statement

pages = Blueprint("materials", __name__, url_prefix="/courses/<int:course_id>/materials")
LINKS = [Link(20, "materials.show_materials", Phrase("Materials"), Who.MEMBER)]


class PageForm(FlaskForm):  # type: ignore[misc]
    title = StringField(_("Title"))
    text = TextAreaField(_("Text"))
    draft = BooleanField(_("Draft: students do not see it"))
    release_at = DateTimeLocalField(
        _("Show it to students from"), [Optional()], format="%Y-%m-%dT%H:%M"
    )
    revision = IntegerField(default=0)

    def validate_release_at(self, field: DateTimeLocalField) -> None:
        if field.data and not 2000 <= field.data.year <= 2100:
            raise ValidationError(gettext("The year must be from 2000 to 2100."))


@pages.get("")
@allow(Who.MEMBER)
def show_materials(course_id: int) -> str:
    entries = reading_pages.list_pages(db(), course_id, viewer(), now())
    return render_template("materials/list.html", entries=entries)


@pages.get("/<int:page_id>")
@allow(Who.MEMBER)
def show_page(course_id: int, page_id: int) -> str:
    reading = _read(page_id)
    body = _with_files(reading.writing.text, reading.attachments)
    return render_template("materials/page.html", reading=reading, body=body)


@pages.get("/files/<int:attachment_id>")
@allow(Who.MEMBER)
def download(course_id: int, attachment_id: int) -> ResponseReturnValue:
    file = reading_pages.open_attachment(db(), course_id, attachment_id, viewer(), now())
    # Whatever is not a known picture is bytes to save: no browser shows it or runs it as ours.
    kind = file.picture_type or "application/octet-stream"
    response = send_file(BytesIO(file.content), kind, not file.picture_type, file.name)
    response.cache_control.no_store = True
    return response


@pages.route("/new", methods=["GET", "POST"])
@pages.route("/<int:page_id>/edit", methods=["GET", "POST"])
@allow(Who.TEACHER, max_bytes=UPLOAD_BYTES + MAX_REQUEST_BYTES)
def edit(course_id: int, page_id: int | None = None) -> ResponseReturnValue:
    if request.method != "POST":
        reading = _read(page_id) if page_id is not None else None
        return _render_editor(_form_for(reading), reading)
    form = PageForm()
    try:
        if not form.validate():
            raise InputError(Phrase("The page is not saved yet. Correct the marked field."))
        page_id = _save(form, page_id)
    except (InputError, NotFound) as error:
        return _hand_back(form, page_id, error)
    flash(gettext("The page is saved."))
    endpoint, anchor = (".edit", "files") if "stay" in request.form else (".show_page", None)
    return redirect(url_for(endpoint, course_id=course_id, page_id=page_id, _anchor=anchor), 303)


@pages.post("/preview")
@pages.post("/<int:page_id>/preview")
@allow(Who.TEACHER)
def preview(course_id: int, page_id: int | None = None) -> ResponseReturnValue:
    text = accept_text(request.form.get("text", ""), TEXT_CHARACTERS)
    return {"html": _with_files(text, _read(page_id).attachments if page_id else ())}


@pages.post("/<int:page_id>/move")
@allow(Who.TEACHER)
def move(course_id: int, page_id: int) -> ResponseReturnValue:
    reading_pages.move_page(db(), course_id, page_id, viewer(), request.form.get("index", 0, int))
    way = request.form.get("way")
    return redirect(url_for(".show_materials", course_id=course_id, moved=page_id, way=way), 303)


@pages.post("/<int:page_id>/delete")
@allow(Who.TEACHER)
def delete(course_id: int, page_id: int) -> ResponseReturnValue:
    reading_pages.delete_page(db(), course_id, page_id, viewer())
    flash(gettext("The page is deleted."))
    return redirect(url_for(".show_materials", course_id=course_id), 303)


def _read(page_id: int) -> Reading:
    return reading_pages.read_page(db(), g.course.id, page_id, viewer(), now())


def _form_for(reading: Reading | None) -> PageForm:
    if reading is None:
        return PageForm()
    release_at = reading.writing.release_at and to_wall_clock(
        reading.writing.release_at, g.course.zone
    )
    return PageForm(data={**vars(reading.writing), "release_at": release_at, **vars(reading)})


def _save(form: PageForm, page_id: int | None) -> int:
    typed: datetime | None = form.release_at.data
    release_at = typed and to_instant(typed, g.course.zone)
    writing = Writing(form.title.data or "", form.text.data or "", form.draft.data, release_at)
    chosen = request.files.getlist("files")
    uploads = [Upload(file.filename, file.read()) for file in chosen if file.filename]
    if page_id is None:
        return reading_pages.add_page(db(), g.course.id, viewer(), writing, uploads)
    changes = form.revision.data, uploads, request.form.getlist("remove")
    reading_pages.save_page(db(), g.course.id, page_id, viewer(), writing, *changes)
    return page_id


def _hand_back(
    form: PageForm, page_id: int | None, error: InputError | NotFound
) -> ResponseReturnValue:
    try:
        reading = _read(page_id) if page_id is not None else None
    except NotFound:
        gone = gettext("Someone has deleted this page. Save again to keep your text as a new one.")
        return _render_editor(form, None, error=gone), 404
    if isinstance(error, NotFound):
        raise error
    if reading and isinstance(error, Overtaken):
        form.revision.data = reading.revision
        return _render_editor(form, reading, error=explain(error), overtaken=True), 409
    return _render_editor(form, reading, error=explain(error)), *refusal_status(error)


def _render_editor(form: PageForm, reading: Reading | None, **refusal: object) -> str:
    return render_template(
        "materials/page_editor.html",
        form=form,
        reading=reading,
        upload_bytes=UPLOAD_BYTES,
        too_large=explain(upload_too_large()),
        **refusal,
    )


def _with_files(text: str, attachments: Sequence[Attached]) -> Markup:
    """The text as HTML, in which a link or a picture may name an attachment."""
    addresses = {
        file.name: url_for(".download", course_id=g.course.id, attachment_id=file.id)
        for file in attachments
    }

    def point(found: re.Match[str]) -> str:
        name = normalize("NFC", unquote(unescape(found[2]))).removeprefix("./")
        return f'{found[1]}="{addresses.get(name, found[2])}"'

    return Markup(re.sub(r'(<a href|<img src)="([^"]*)"', point, render_statement(text)))
