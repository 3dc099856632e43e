"""A course's announcements."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError
from esop.course.materials import announcements
from esop.course.materials.texts import Overtaken
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.display import explain, refusal_status

pages = Blueprint("announcements", __name__, url_prefix="/courses/<int:course_id>/announcements")


@pages.get("")
@allow(Who.MEMBER)
def show_announcements(course_id: int) -> str:
    return _render_board(course_id)


@pages.post("")
@allow(Who.TEACHER)
def announce(course_id: int) -> ResponseReturnValue:
    text = request.form.get("text", "")
    try:
        announcements.announce(db(), course_id, viewer(), text, now())
    except InputError as error:
        return _render_board(course_id, text=text, error=explain(error)), *refusal_status(error)
    return _done(course_id, gettext("The announcement is posted."))


@pages.route("/<int:announcement_id>", methods=["GET", "POST"])
@allow(Who.TEACHER)
def edit(course_id: int, announcement_id: int) -> ResponseReturnValue:
    asked = db(), course_id, announcement_id, viewer()
    if request.method != "POST":
        posted = announcements.read_announcement(*asked)
        return _render_editor(posted.text, posted.revision)
    text, revision = request.form.get("text", ""), request.form.get("revision", 0, int)
    try:
        announcements.edit_announcement(*asked, text, revision, now())
    except Overtaken as error:
        theirs = announcements.read_announcement(*asked)
        return _render_editor(text, theirs.revision, error=explain(error), theirs=theirs), 409
    except InputError as error:
        return _render_editor(text, revision, error=explain(error)), *refusal_status(error)
    return _done(course_id, gettext("The announcement is saved."))


@pages.post("/<int:announcement_id>/delete")
@allow(Who.TEACHER)
def delete(course_id: int, announcement_id: int) -> ResponseReturnValue:
    announcements.delete_announcement(db(), course_id, announcement_id, viewer())
    return _done(course_id, gettext("The announcement is deleted."))


def _render_board(course_id: int, **typed: str) -> str:
    before = request.args.get("before", type=int)
    board = announcements.list_announcements(db(), course_id, viewer(), before)
    return render_template("materials/board.html", board=board, **typed)


def _render_editor(text: str, revision: int, **refusal: object) -> str:
    return render_template(
        "materials/announcement_editor.html", text=text, revision=revision, **refusal
    )


def _done(course_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show_announcements", course_id=course_id), 303)
