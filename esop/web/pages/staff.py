"""The class's submissions, and the judge's failures on them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import Phrase, Verdict
from esop.course import features
from esop.course.oversight import Trait, list_plugin_faults, list_submissions, retry_judge_errors
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer, wake_worker
from esop.web.menus import Link
from esop.web.pages import GROUP
from esop.web.reviewing import asked_filter, asked_id

PICKS: tuple[Verdict | Trait, ...] = (*Verdict, *Trait)

pages = Blueprint("staff", __name__, url_prefix="/courses/<int:course_id>")
LINKS = [Link(40, "staff.show_submissions", Phrase("Submissions"), Who.STAFF)]


@pages.get("/submissions")
@allow(Who.STAFF)
def show_submissions(course_id: int) -> str:
    only = next((each for each in PICKS if each == request.args.get("only")), None)
    return _render("class_submissions.html", course_id, only)


@pages.get("/judge-errors")
@allow(Who.STAFF)
def show_judge_errors(course_id: int) -> str:
    faults = list_plugin_faults(db(), course_id, viewer(), (features.GROUP, GROUP))
    return _render("judge_errors.html", course_id, Trait.FAULTY, plugin_faults=faults)


@pages.post("/judge-errors/retry")
@allow(Who.STAFF)
def retry(course_id: int) -> ResponseReturnValue:
    count = retry_judge_errors(db(), course_id, viewer(), now(), wake=wake_worker)
    flash(gettext("Submissions queued again: %(count)d.", count=count))
    return redirect(url_for(".show_judge_errors", course_id=course_id), 303)


def _render(template: str, course_id: int, only: Verdict | Trait | None, **more: object) -> str:
    wanted = asked_filter()
    page = list_submissions(db(), course_id, viewer(), wanted, asked_id("before"), only)
    return render_template(template, page=page, wanted=wanted, only=only, verdicts=Verdict, **more)
