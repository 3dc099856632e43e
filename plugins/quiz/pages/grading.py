"""How a quiz is graded, and teaching its network."""

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import format_decimal, gettext
from markupsafe import Markup

from esop.contracts import InputError, Phrase
from esop.kit.assignment_pages import an_id
from esop.kit.charts import Axis, bar_chart, line_chart
from esop.kit.web import Link, Who, allow, db, explain, now, refusal_status, viewer
from esop.plugins.quiz.grading import teaching
from esop.plugins.quiz.grading.choosing import Choice, choose_scheme
from esop.plugins.quiz.grading.marking import mark_vectors
from esop.plugins.quiz.grading.schemes import FEWEST_EXAMPLES
from esop.plugins.quiz.grading.tables import Method

pages = Blueprint("grading", __name__)
QUIZ_LINKS = [Link(45, "quiz.grading.show_grading", Phrase("Grading"), Who.TEACHER)]

SPARE_ROWS = 2


@pages.get("/quizzes/<int:quiz_id>/grading")
@allow(Who.TEACHER)
def show_grading(quiz_id: int, error: str = "", typed: Choice | None = None) -> str:
    page = request.args.get("page", 1, type=an_id)
    grading = teaching.read_grading(db(), quiz_id, viewer(), now(), page)
    rows = [(step.mark, f"{step.start:g}", f"{step.worth:g}") for step in reversed(grading.steps)]
    saved = Choice(grading.method, rows + [("", "", "")] * SPARE_ROWS, grading.required)
    return render_template(
        "quiz/grading.html",
        assignment=grading.issued,
        grading=grading,
        choice=typed or saved,
        refused=bool(typed),
        error=error,
        page=page,
        page_size=teaching.LISTED,
        fewest=FEWEST_EXAMPLES,
        spread=_spread(grading),
        curve=_curve(grading),
    )


@pages.post("/quizzes/<int:quiz_id>/grading")
@allow(Who.TEACHER)
def choose_grading(quiz_id: int) -> ResponseReturnValue:
    form = request.form
    rows = zip(form.getlist("mark"), form.getlist("start"), form.getlist("worth"), strict=False)
    method = form.get("method", None, Method)
    choice = Choice(method or Method.RULE, list(rows), set(form.getlist("required", type=an_id)))
    try:
        choose_scheme(db(), quiz_id, viewer(), choice, now())
    except InputError as error:
        return show_grading(quiz_id, explain(error), choice), *refusal_status(error)
    flash(gettext("The grading is saved, and the gradebook follows."))
    return redirect(url_for(".show_grading", quiz_id=quiz_id), 303)


@pages.post("/quizzes/<int:quiz_id>/examples")
@allow(Who.TEACHER)
def mark_examples(quiz_id: int) -> ResponseReturnValue:
    """A field's name is its vector. Those left as they were shown are passed over."""
    form = request.form
    try:
        marks = [
            (tuple(map(float, name.removeprefix("mark:").split(","))), mark or None)
            for name, mark in form.items()
            if name.startswith("mark:") and mark != form.get(f"was-{name}", "")
        ]
    except ValueError:
        abort(400)
    try:
        mark_vectors(db(), quiz_id, viewer(), form.getlist("column", type=int), marks, now())
    except InputError as error:
        return show_grading(quiz_id, explain(error)), *refusal_status(error)
    flash(gettext("Marks saved: %(count)d.", count=len(marks)))
    return redirect(url_for(".show_grading", quiz_id=quiz_id), 303)


@pages.app_template_global()
def quiz_mark(quiz_id: int, share: float) -> str:
    """The name of the mark that is worth this share, if any. A page shows one quiz."""
    if "quiz_marks" not in g:
        g.quiz_marks = teaching.name_marks(db(), quiz_id)
    return str(g.quiz_marks.get(round(100 * share, 2), ""))


def _spread(grading: teaching.Grading) -> Markup | None:
    if grading.method is Method.POINTS or not grading.counts:
        return None
    bars = [(step.mark, grading.counts.get(step.worth, 0)) for step in reversed(grading.steps)]
    if waiting := grading.counts.get(None):
        bars.append((gettext("Waiting"), waiting))
    return bar_chart(bars, gettext("Attempts by mark"), "{:.0f}".format)


def _curve(grading: teaching.Grading) -> Markup | None:
    if not (grading.teaching and grading.teaching.errors):
        return None
    errors = grading.teaching.errors
    x = Axis(gettext("Epoch"), span=(0, len(errors)))
    y = Axis(gettext("Error"), format_decimal, (0, max(errors)))
    return line_chart({"": list(enumerate(errors, start=1))}, gettext("Error curve"), x, y)
