"""Making a quiz, and changing its questions and rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.kit.assignment_pages import PlanForm, an_id, form_key
from esop.kit.web import Link, Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.quiz.forms import numbered
from esop.plugins.quiz.setting import creating, items, rules
from esop.plugins.quiz.setting.picking import Picked
from esop.plugins.quiz.setting.tables import Review

pages = Blueprint("setting", __name__)
QUIZ_LINKS = [
    Link(70, "quiz.setting.show_items", Phrase("Questions"), Who.TEACHER),
    Link(80, "quiz.setting.show_rules", Phrase("Time and review"), Who.TEACHER),
]


@pages.route("/courses/<int:course_id>/quizzes/new", methods=["GET", "POST"])
@allow(Who.TEACHER)
def show_new(course_id: int) -> ResponseReturnValue:
    choices = creating.list_choices(db(), course_id, viewer(), request.args.get("find", ""))
    form = PlanForm(creating.USUAL_PLAN, choices.course.zone, choices.groups)
    asked, picked, status = rules.Rules(), _picked(), 200
    if request.method == "POST":
        asked = _rules()
        try:
            quiz_id = creating.create_quiz(
                db(), course_id, viewer(), form.plan(), asked, picked, now(), form_key()
            )
        except InputError as error:
            form.refuse(error)
            status, _ = refusal_status(error)
        else:
            flash(gettext("The quiz is set. Students can take it from its opening time."))
            return redirect(url_for("quiz.taking.show_quiz", quiz_id=quiz_id), 303)
    shown = {"choices": choices, "form": form, "rules": asked, "picked": picked}
    return render_template("quiz/new.html", form_key=form_key(), **shown), status


@pages.get("/quizzes/<int:quiz_id>/questions")
@allow(Who.TEACHER)
def show_items(quiz_id: int, error: str = "") -> str:
    contents = items.read_contents(db(), quiz_id, viewer(), now(), request.args.get("find", ""))
    return render_template(
        "quiz/items.html",
        assignment=contents.issued,
        contents=contents,
        picked=_picked(),
        error=error,
        shortage=contents.shortage and explain(contents.shortage),
    )


@pages.post("/quizzes/<int:quiz_id>/questions")
@allow(Who.TEACHER)
def change_items(quiz_id: int) -> ResponseReturnValue:
    try:
        if "add" in request.form:
            items.add_to_quiz(db(), quiz_id, viewer(), _picked(), now())
        else:
            items.edit_items(db(), quiz_id, viewer(), _edits(), now())
    except InputError as error:
        return show_items(quiz_id, explain(error)), *refusal_status(error)
    flash(gettext("The questions are saved."))
    return redirect(url_for(".show_items", quiz_id=quiz_id), 303)


@pages.route("/quizzes/<int:quiz_id>/rules", methods=["GET", "POST"])
@allow(Who.TEACHER)
def show_rules(quiz_id: int) -> ResponseReturnValue:
    issued, shown = rules.read_rules(db(), quiz_id, viewer(), now())
    refusal, status = "", 200
    if request.method == "POST":
        try:
            rules.change_rules(db(), quiz_id, viewer(), shown := _rules(), now())
        except InputError as error:
            refusal, (status, _) = explain(error), refusal_status(error)
        else:
            flash(gettext("The rules are saved."))
            return redirect(url_for("quiz.taking.show_quiz", quiz_id=quiz_id), 303)
    return render_template("quiz/rules.html", assignment=issued, rules=shown, error=refusal), status


def _rules() -> rules.Rules:
    form = request.form
    return rules.Rules(
        minutes=form.get("minutes", ""),
        shuffle_questions="shuffle_questions" in form,
        shuffle_options="shuffle_options" in form,
        review=form.get("review", Review.NEVER, type=Review),
        instructions=form.get("instructions", ""),
    )


def _picked() -> Picked:
    form = request.form
    draws = zip(form.getlist("category"), form.getlist("count"), strict=False)
    return Picked(request.values.getlist("question", type=an_id), list(draws))


def _edits() -> dict[int, items.Edit]:
    weights, counts = numbered("weight"), numbered("count")
    up, down, remove = (request.form.get(name, type=int) for name in ("up", "down", "remove"))
    return {
        id_: items.Edit(
            weights.get(id_), counts.get(id_), id_ == remove, (id_ == down) - (id_ == up)
        )
        for id_ in {*weights, up or 0, down or 0, remove or 0}
    }
