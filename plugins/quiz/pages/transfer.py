"""Importing and exporting questions."""

from base64 import b64encode
from dataclasses import replace
from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError
from esop.kit.course import NotFound
from esop.kit.pictures import picture_type
from esop.kit.web import Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.quiz.bank import transfer
from esop.plugins.quiz.bank.listing import PAGE_SIZE, Paging
from esop.plugins.quiz.formats.batch import Remark
from esop.plugins.quiz.formats.reading import FILE_BYTES, too_large
from esop.plugins.quiz.formats.writing import Target
from esop.plugins.quiz.pages.bank import asked_query, asked_search
from esop.plugins.quiz.questions.model import Question

pages = Blueprint("transfer", __name__, url_prefix="/courses/<int:course_id>/questions")

_FILE_NAMES = {Target.XML: "questions.xml", Target.GIFT: "questions.gift.txt"}


@pages.route("/import", methods=["GET", "POST"])
@allow(Who.TEACHER, max_bytes=FILE_BYTES + (1 << 20))
def upload(course_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _render_upload()
    file = request.files.get("file")
    if file and file.filename:
        name, content = file.filename, file.read()
    elif (pasted := request.form.get("pasted", "")).strip():
        name, content = "", pasted.encode("utf-8-sig")
    else:
        return _render_upload(gettext("Choose a file, or paste the questions.")), 400
    try:
        upload_id = transfer.hold_upload(db(), course_id, viewer(), name, content, now())
    except InputError as error:
        return _render_upload(explain(error)), *refusal_status(error)
    return redirect(url_for(".preview", course_id=course_id, question_file_id=upload_id), 303)


@pages.get("/import/<int:question_file_id>")
@allow(Who.TEACHER)
def preview(course_id: int, question_file_id: int) -> str:
    seen = transfer.preview_upload(db(), course_id, question_file_id, viewer())
    paging = Paging.of(len(seen.new), request.args.get("page", 1, int))
    shown = [_with_inline_pictures(each, seen) for each in seen.new[paging.start :][:PAGE_SIZE]]
    return render_template("quiz/bank/preview.html", preview=seen, paging=paging, shown=shown)


@pages.post("/import/<int:question_file_id>")
@allow(Who.TEACHER)
def confirm(course_id: int, question_file_id: int) -> ResponseReturnValue:
    category = request.form.get("category", "")
    try:
        done = transfer.import_upload(db(), course_id, question_file_id, viewer(), category, now())
    except NotFound:
        flash(gettext("This file is already imported, or has waited for over a day."))
    else:
        counts = {"count": len(done.new), "skipped": len(done.batch.skipped)}
        flash(gettext("Questions imported: %(count)d. Skipped: %(skipped)d.", **counts))
    return redirect(url_for("quiz.bank.show_bank", course_id=course_id), 303)


@pages.get("/export")
@allow(Who.TEACHER)
def export(course_id: int) -> ResponseReturnValue:
    target = request.args.get("format", Target.XML, Target)
    written = transfer.export_questions(db(), course_id, viewer(), asked_search(), target)
    if "download" in request.args:
        kind, name = "application/octet-stream", _FILE_NAMES[target]
        response = send_file(BytesIO(written.content), kind, True, name)
        response.cache_control.no_store = True
        return response
    return render_template(
        "quiz/bank/export.html", written=written, target=target, query=asked_query()
    )


def _render_upload(error: str = "") -> str:
    return render_template(
        "quiz/bank/upload.html", error=error, max_bytes=FILE_BYTES, limits=too_large()
    )


def _with_inline_pictures(question: Question, seen: transfer.Preview) -> Question:
    contents = {name: seen.batch.pictures[digest] for name, digest in question.pictures.items()}
    addresses = {
        name: f"data:{picture_type(content)};base64,{b64encode(content).decode()}"
        for name, content in contents.items()
    }
    return replace(question, pictures=addresses)


@pages.app_template_filter()
def by_reason(remarks: list[Remark]) -> list[tuple[str, list[Remark]]]:
    groups: dict[str, list[Remark]] = {}
    for remark in remarks:
        groups.setdefault(remark.reason.render(gettext), []).append(remark)
    return list(groups.items())
