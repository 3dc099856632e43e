"""The teacher's pages."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import Phrase
from esop.course.oversight import list_submissions, retry_judge_errors
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer, wake_worker
from esop.web.menus import Link

pages = Blueprint("staff", __name__, url_prefix="/courses/<int:course_id>")
LINKS = [Link(40, "staff.show_submissions", Phrase("Submissions"), Who.STAFF)]


@pages.get("/submissions")
@pages.get("/submissions/before/<int:before>")
@allow(Who.STAFF)
def show_submissions(course_id: int, before: int | None = None) -> str:
    page = list_submissions(db(), course_id, viewer(), before)
    return render_template("class_submissions.html", page=page)


@pages.get("/judge-errors")
@pages.get("/judge-errors/before/<int:before>")
@allow(Who.STAFF)
def show_judge_errors(course_id: int, before: int | None = None) -> str:
    page = list_submissions(db(), course_id, viewer(), before, faulty_only=True)
    return render_template("judge_errors.html", page=page)


@pages.post("/judge-errors/retry")
@allow(Who.STAFF)
def retry(course_id: int) -> ResponseReturnValue:
    count = retry_judge_errors(db(), course_id, viewer(), now(), wake=wake_worker)
    flash(gettext("Submissions queued again: %(count)d.", count=count))
    return redirect(url_for(".show_judge_errors", course_id=course_id), 303)
