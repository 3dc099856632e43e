"""A quiz's results, extra time, and marks for single answers."""

import re

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.kit.assignment_pages import an_id
from esop.kit.assignments import Selection
from esop.kit.course import Role
from esop.kit.web import Link, Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.quiz.forms import numbered
from esop.plugins.quiz.marking import essays, results
from esop.plugins.quiz.setting.extra_time import set_extra_time
from esop.plugins.quiz.taking.reviewing import read_script

pages = Blueprint("results", __name__)
QUIZ_LINKS = [
    Link(20, "quiz.results.show_results", Phrase("Results"), Who.STAFF),
    Link(30, "quiz.results.show_essays", Phrase("To mark"), Who.STAFF),
    Link(90, "quiz.results.show_extra_time", Phrase("Extra time"), Who.TEACHER),
]
_POINTS = re.compile(r"points-([0-9]{1,9})-([0-9]{1,9})")


@pages.get("/quizzes/<int:quiz_id>/results")
@allow(Who.STAFF)
def show_results(quiz_id: int) -> str:
    return _list_students("quiz/results.html", quiz_id, Role.ASSISTANT)


@pages.route("/quizzes/<int:quiz_id>/extra-time", methods=["GET", "POST"])
@allow(Who.TEACHER)
def show_extra_time(quiz_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _list_students("quiz/extra_time.html", quiz_id, Role.TEACHER)
    try:
        set_extra_time(db(), quiz_id, viewer(), numbered("minutes"), now())
    except InputError as error:
        page = _list_students("quiz/extra_time.html", quiz_id, Role.TEACHER, explain(error))
        return page, *refusal_status(error)
    flash(gettext("The extra time is saved."))
    return redirect(request.full_path, 303)


@pages.route("/quizzes/<int:quiz_id>/essays", methods=["GET", "POST"])
@allow(Who.STAFF)
def show_essays(quiz_id: int) -> ResponseReturnValue:
    refusal, status = _mark(quiz_id) if request.method == "POST" else ("", 200)
    if status == 303:
        return redirect(url_for(".show_essays", quiz_id=quiz_id), 303)
    pile = essays.read_pile(db(), quiz_id, viewer(), now(), _page())
    g.course = pile.issued.course
    shown = {"assignment": pile.issued, "pile": pile, "page": _page(), "error": refusal}
    return render_template("quiz/essays.html", **shown), status


@pages.post("/quiz-attempts/<int:attempt_id>/marks")
@allow(Who.STAFF)
def mark_attempt(attempt_id: int) -> ResponseReturnValue:
    script = read_script(db(), attempt_id, viewer(), now())
    refusal, status = _mark(script.issued.id)
    if status == 303:
        return redirect(url_for("quiz.taking.show_attempt", attempt_id=attempt_id), 303)
    g.course = script.issued.course
    shown = {"assignment": script.issued, "script": script, "error": refusal}
    return render_template("quiz/attempt.html", **shown), status


def _mark(quiz_id: int) -> tuple[str, int]:
    """Save the marks that were changed on the page, so that a colleague's others stay."""
    form, markings = request.form, {}
    for match in filter(None, map(_POINTS.fullmatch, form)):
        key = f"{match[1]}-{match[2]}"
        new, old = (
            [form.get(f"{was}{part}-{key}", "") for part in ("points", "comment")]
            for was in ("", "was-")
        )
        if new != old:
            markings[int(match[1]), int(match[2])] = essays.Marking(*new)
    try:
        essays.mark_answers(db(), quiz_id, viewer(), markings, now())
    except InputError as error:
        return explain(error), refusal_status(error)[0]
    flash(gettext("The marks are saved."))
    return "", 303


def _page() -> int:
    return request.args.get("page", 1, type=an_id)


def _list_students(template: str, quiz_id: int, role: Role, error: str = "") -> str:
    selection = Selection(request.args.get("group", type=an_id), request.args.get("name", ""))
    found = results.read_results(db(), quiz_id, viewer(), now(), selection, _page(), role)
    shown = {"results": found, "selection": selection, "page": _page(), "error": error}
    return render_template(template, assignment=found.issued, **shown)
