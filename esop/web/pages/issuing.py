"""Issuing problems, and an assignment's terms, variants and extensions."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, ngettext

from esop.contracts import InputError
from esop.course.issuing import planning, pools, students
from esop.course.issuing.plans import OwnTerms, Plan
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.display import explain, refusal_status
from esop.web.forms import an_id, form_key
from esop.web.term_forms import OwnTermsForm, PlanForm

pages = Blueprint("issuing", __name__)


@pages.route("/courses/<int:course_id>/assignments/new", methods=["GET", "POST"])
@allow(Who.TEACHER)
def show_new(course_id: int) -> ResponseReturnValue:
    choices = planning.list_choices(db(), course_id, viewer())
    form = PlanForm(Plan(), choices.course.zone, choices.groups)
    sent = request.form if request.method == "POST" else request.args
    chosen, as_variants = set(sent.getlist("problem", type=an_id)), sent.get("way") == "variants"

    def save() -> str:
        made = planning.issue_problems(
            *(db(), course_id, viewer(), chosen, form.plan(), now()),
            as_variants=as_variants,
            form_key=form_key(),
        )
        flash(
            ngettext("%(num)d assignment is issued.", "%(num)d assignments are issued.", len(made))
        )
        return url_for("home.show_course", course_id=course_id)

    shown = {"choices": choices, "chosen": chosen, "as_variants": as_variants}
    return _handle(form, save, "issuing/new.html", form_key=form_key(), **shown)


@pages.route("/assignments/<int:assignment_id>/terms", methods=["GET", "POST"])
@allow(Who.TEACHER)
def show_terms(assignment_id: int) -> ResponseReturnValue:
    planned = planning.read_plan(db(), assignment_id, viewer())
    form = PlanForm(planned.plan, planned.course.zone, planned.groups)

    def save() -> str:
        planning.change_plan(db(), assignment_id, viewer(), form.plan(), now())
        flash(gettext("The terms are saved, and the scores follow them."))
        return url_for("home.show_course", course_id=planned.course.id)

    return _handle(form, save, "issuing/terms.html", assignment=planned)


@pages.post("/assignments/<int:assignment_id>/delete")
@allow(Who.TEACHER)
def delete(assignment_id: int) -> ResponseReturnValue:
    course_id = planning.delete_assignment(db(), assignment_id, viewer())
    flash(gettext("The assignment is deleted."))
    return redirect(url_for("home.show_course", course_id=course_id), 303)


@pages.get("/assignments/<int:assignment_id>/students")
@allow(Who.STAFF)
def show_students(assignment_id: int) -> str:
    search = students.Search(
        text=request.args.get("name", ""),
        group_id=request.args.get("group", type=an_id),
        problem_id=request.args.get("problem", type=an_id),
        extended="extended" in request.args,
        page=request.args.get("page", 1, type=an_id),
    )
    takers = students.list_takers(db(), assignment_id, viewer(), search)
    return render_template("issuing/students.html", assignment=takers, search=search)


@pages.route(
    "/assignments/<int:assignment_id>/students/<int:account_id>/terms", methods=["GET", "POST"]
)
@allow(Who.TEACHER)
def show_student(assignment_id: int, account_id: int) -> ResponseReturnValue:
    found = students.read_taker(db(), assignment_id, account_id, viewer())
    [student] = found.students
    form = OwnTermsForm(student.own or OwnTerms(), found.course.zone)
    variant = request.form.get("problem", student.problem_id, type=an_id)

    def save() -> str:
        students.set_student_terms(
            db(), assignment_id, account_id, viewer(), form.own_terms(), now(), variant
        )
        flash(gettext("Saved for %(name)s.", name=student.name))
        return url_for(".show_students", assignment_id=assignment_id)

    shown = {"assignment": found, "student": student, "variant": variant}
    return _handle(form, save, "issuing/student.html", **shown)


@pages.get("/assignments/<int:assignment_id>/variants")
@allow(Who.TEACHER)
def show_pool(assignment_id: int) -> str:
    pool = pools.read_pool(db(), assignment_id, viewer())
    return render_template("issuing/pool.html", assignment=pool)


@pages.post("/assignments/<int:assignment_id>/variants")
@allow(Who.TEACHER)
def change_pool(assignment_id: int) -> ResponseReturnValue:
    try:
        if added := request.form.get("add", type=an_id):
            pools.add_to_pool(db(), assignment_id, viewer(), added, now())
        else:
            removed = request.form.get("remove", 0, type=an_id)
            pools.remove_from_pool(db(), assignment_id, viewer(), removed)
    except InputError as error:
        pool = pools.read_pool(db(), assignment_id, viewer())
        page = render_template("issuing/pool.html", assignment=pool, error=explain(error))
        return page, *refusal_status(error)
    return redirect(url_for(".show_pool", assignment_id=assignment_id), 303)


@pages.post("/assignments/<int:assignment_id>/own-variant")
@allow(Who.STAFF)
def choose_own_variant(assignment_id: int) -> ResponseReturnValue:
    problem_id = request.form.get("problem", type=an_id)
    pools.choose_own_variant(db(), assignment_id, viewer(), problem_id)
    return redirect(url_for("student.show_assignment", assignment_id=assignment_id), 303)


def _handle(
    form: PlanForm | OwnTermsForm, save: Callable[[], str], template: str, **shown: object
) -> ResponseReturnValue:
    """Show the form. If it was sent, `save` it and go to the address that this returns."""
    status = 200
    if request.method == "POST":
        try:
            return redirect(save(), 303)
        except InputError as error:
            form.refuse(error)
            status, _ = refusal_status(error)
    return render_template(template, form=form, **shown), status
