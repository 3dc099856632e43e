"""One student's mark in one column, the queue of appeals, and the log of marks."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.course.review import appeals, marks
from esop.course.review.log import list_changes
from esop.course.review.sheets import open_cell
from esop.web.access import Who, allow
from esop.web.context import db, local_address, now, viewer
from esop.web.display import explain, refusal_status
from esop.web.menus import Link
from esop.web.reviewing import Refusal, asked_filter, asked_id

CELL = "/assignments/<int:assignment_id>/students/<int:account_id>"

pages = Blueprint("review", __name__)
LINKS = [Link(45, "review.show_appeals", Phrase("Appeals"), Who.STAFF)]


@pages.get(CELL)
@allow(Who.MEMBER)
def show_cell(assignment_id: int, account_id: int, refusal: Refusal | None = None) -> str:
    sheet = open_cell(db(), assignment_id, account_id, viewer(), now())
    return render_template("review/cell.html", sheet=sheet, refusal=refusal or Refusal())


@pages.post(f"{CELL}/mark")
@allow(Who.STAFF)
def give_mark(assignment_id: int, account_id: int) -> ResponseReturnValue:
    def act() -> str:
        new = marks.Marking(*_typed(), _seen_revision())
        student = marks.give_mark(db(), assignment_id, account_id, viewer(), new, now())
        return gettext("%(name)s: the mark is saved.", name=student.name)

    return _change_cell(assignment_id, account_id, "mark", act)


@pages.post(f"{CELL}/mark/take-back")
@allow(Who.STAFF)
def take_mark_back(assignment_id: int, account_id: int) -> ResponseReturnValue:
    def act() -> str:
        none = marks.Marking(None, revision=_seen_revision())
        marks.give_mark(db(), assignment_id, account_id, viewer(), none, now())
        return gettext("The mark is taken back.")

    return _change_cell(assignment_id, account_id, "take-back", act)


@pages.post("/assignments/<int:assignment_id>/appeal")
@allow(Who.MEMBER)
def open_appeal(assignment_id: int) -> ResponseReturnValue:
    def act() -> str:
        appeals.open_appeal(db(), assignment_id, viewer(), request.form.get("text", ""), now())
        return gettext("Your appeal is sent. The answer will appear on this page.")

    return _change_cell(assignment_id, viewer().id, "appeal", act)


@pages.post("/assignments/<int:assignment_id>/appeal/withdraw")
@allow(Who.MEMBER)
def withdraw_appeal(assignment_id: int) -> ResponseReturnValue:
    def act() -> str:
        appeals.withdraw_appeal(db(), assignment_id, viewer(), now())
        return gettext("You have no open appeal here now.")

    return _change_cell(assignment_id, viewer().id, "withdraw", act)


@pages.post(f"{CELL}/appeals/<int:appeal_id>")
@allow(Who.STAFF)
def answer_appeal(assignment_id: int, account_id: int, appeal_id: int) -> ResponseReturnValue:
    def act() -> str:
        mark, text = _typed()
        answer = appeals.Answer(appeal_id, text, mark, _seen_revision())
        appeals.answer_appeal(db(), assignment_id, account_id, viewer(), answer, now())
        return gettext("The answer is sent.")

    return _change_cell(assignment_id, account_id, f"answer-{appeal_id}", act)


@pages.get("/courses/<int:course_id>/appeals")
@allow(Who.STAFF)
def show_appeals(course_id: int) -> str:
    answered, page = "answered" in request.args, asked_id("page") or 1
    queue = appeals.list_appeals(db(), course_id, viewer(), answered=answered, page=page)
    return render_template("review/appeals.html", queue=queue, answered=answered, page=page)


@pages.get("/courses/<int:course_id>/mark-log")
@allow(Who.STAFF)
def show_log(course_id: int) -> str:
    wanted = asked_filter()
    log = list_changes(db(), course_id, viewer(), wanted, asked_id("before"))
    return render_template("review/log.html", page=log, wanted=wanted)


def _change_cell(
    assignment_id: int, account_id: int, form: str, act: Callable[[], str]
) -> ResponseReturnValue:
    """`act` returns what to tell the viewer, who then goes where the form's `next` says."""
    try:
        flash(act())
    except InputError as error:
        page = show_cell(assignment_id, account_id, Refusal(form, explain(error)))
        return page, *refusal_status(error)
    cell = url_for(".show_cell", assignment_id=assignment_id, account_id=account_id)
    return redirect(local_address(request.form.get("next") or cell), 303)


def _typed() -> tuple[str, str]:
    return request.form.get("mark", ""), request.form.get("text", "")


def _seen_revision() -> int:
    return request.form.get("revision", 0, type=int)
