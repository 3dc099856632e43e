"""Setting a course's scale, checkpoints and weights."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext, lazy_gettext
from flask_wtf import FlaskForm
from wtforms import StringField

from esop.contracts import InputError
from esop.course.gradebook import checkpoints, scales
from esop.course.gradebook.totals import Step
from esop.course.gradebook.typed import read_number, read_title
from esop.course.gradebook.weights import MAX_WEIGHT, read_layout, set_weights
from esop.web.access import Who, allow
from esop.web.context import db, viewer
from esop.web.display import explain, refusal_status
from esop.web.gradebook_forms import DayField

pages = Blueprint("grading", __name__, url_prefix="/courses/<int:course_id>/grading")


class CheckpointForm(FlaskForm):  # type: ignore[misc]
    title = StringField(
        lazy_gettext("Checkpoint"),
        render_kw={"required": True, "maxlength": checkpoints.TITLE_CHARACTERS},
    )
    last_day = DayField(lazy_gettext("Last day"))


@pages.get("")
@allow(Who.TEACHER)
def show_grading(course_id: int) -> str:
    return _render(course_id)


@pages.post("/scale")
@allow(Who.TEACHER)
def save_scale(course_id: int) -> ResponseReturnValue:
    typed = list(zip(request.form.getlist("grade"), request.form.getlist("percent"), strict=False))
    try:
        rows = enumerate(typed, start=1)
        steps = [_step(number, *row) for number, row in rows if "".join(row).strip()]
        scales.set_scale(db(), course_id, viewer(), steps)
    except InputError as error:
        page = _render(course_id, errors={"scale": explain(error)}, typed_scale=typed)
        return page, *refusal_status(error)
    return _done(course_id, gettext("The scale is saved."))


@pages.post("/weights")
@allow(Who.TEACHER)
def save_weights(course_id: int) -> ResponseReturnValue:
    weights = {}
    try:
        for column in read_layout(db(), course_id, viewer()).columns:
            text = request.form.get(f"weight_{column.id}")
            if text != request.form.get(f"seen_{column.id}"):  # or a colleague's would be undone
                with _at(column.title):
                    weights[column.id] = read_number(text or "", MAX_WEIGHT)
        set_weights(db(), course_id, viewer(), weights)
    except InputError as error:
        return _render(course_id, errors={"weights": explain(error)}), *refusal_status(error)
    return _done(course_id, gettext("The weights are saved."))


@pages.post("/checkpoints")
@pages.post("/checkpoints/<int:checkpoint_id>")
@allow(Who.TEACHER)
def save_checkpoint(course_id: int, checkpoint_id: int | None = None) -> ResponseReturnValue:
    form = CheckpointForm()
    refused = {checkpoint_id: form}
    if not form.validate():
        return _render(course_id, refused=refused), 400
    try:
        title, last_day = form.title.data or "", form.last_day.data
        checkpoints.save_checkpoint(db(), course_id, viewer(), title, last_day, checkpoint_id)
    except InputError as error:
        page = _render(course_id, errors={"checkpoints": explain(error)}, refused=refused)
        return page, *refusal_status(error)
    return _done(course_id, gettext("The checkpoint is saved."))


@pages.post("/checkpoints/<int:checkpoint_id>/delete")
@allow(Who.TEACHER)
def delete_checkpoint(course_id: int, checkpoint_id: int) -> ResponseReturnValue:
    checkpoints.delete_checkpoint(db(), course_id, viewer(), checkpoint_id)
    return _done(course_id, gettext("The checkpoint is deleted."))


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.phrase, place) from error


def _step(number: int, grade: str, percent: str) -> Step:
    with _at(gettext("Row %(row)d", row=number)):
        least = read_number(percent.strip().removesuffix("%"), 100)
        return Step(read_title(grade, scales.GRADE_CHARACTERS), least)


def _done(course_id: int, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".show_grading", course_id=course_id), 303)


def _render(
    course_id: int,
    errors: dict[str, str] | None = None,
    typed_scale: list[tuple[str, str]] | None = None,
    refused: dict[int | None, CheckpointForm] | None = None,
) -> str:
    layout = read_layout(db(), course_id, viewer())
    forms = {each.id: CheckpointForm(formdata=None, obj=each) for each in layout.checkpoints}
    return render_template(
        "gradebook/grading.html",
        layout=layout,
        tab="gradebook.show_grid",
        errors=errors or {},
        typed_scale=typed_scale,
        forms={**forms, None: CheckpointForm(formdata=None), **(refused or {})},
        scales=scales,
    )
