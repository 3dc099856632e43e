"""Regrading a quiz, after a preview."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.kit.assignment_pages import an_id
from esop.kit.web import Link, Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.quiz.marking.regrading import Regrade, apply_regrade, preview_regrade

pages = Blueprint("regrading", __name__)
QUIZ_LINKS = [Link(60, "quiz.regrading.show_regrade", Phrase("Regrading"), Who.TEACHER)]


@pages.get("/quizzes/<int:quiz_id>/regrade")
@allow(Who.TEACHER)
def show_regrade(quiz_id: int, error: str = "") -> str:
    asked = _regrade() if "chosen" in request.args else None
    preview = preview_regrade(db(), quiz_id, viewer(), asked, now())
    shown = {"assignment": preview.issued, "preview": preview, "error": error}
    return render_template("quiz/regrade.html", **shown)


@pages.post("/quizzes/<int:quiz_id>/regrade")
@allow(Who.TEACHER)
def regrade(quiz_id: int) -> ResponseReturnValue:
    try:
        apply_regrade(db(), quiz_id, viewer(), _regrade(), now())
    except InputError as error:
        return show_regrade(quiz_id, explain(error)), *refusal_status(error)
    flash(gettext("The quiz is regraded, and the gradebook follows."))
    return redirect(url_for("quiz.results.show_results", quiz_id=quiz_id), 303)


def _regrade() -> Regrade:
    return Regrade(*({*request.values.getlist(name, type=an_id)} for name in ("key", "drop")))
