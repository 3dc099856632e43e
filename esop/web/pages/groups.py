"""A course's groups."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError
from esop.course.people import groups
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.people_forms import done, refuse, typed

pages = Blueprint("groups", __name__, url_prefix="/courses/<int:course_id>/people/groups")


@pages.get("")
@allow(Who.TEACHER)
def show_groups(course_id: int, error: str = "") -> str:
    found = groups.list_groups(db(), course_id, viewer())
    return render_template("people/groups.html", groups=found, error=error)


@pages.post("")
@allow(Who.TEACHER)
def add(course_id: int) -> ResponseReturnValue:
    try:
        groups.add_group(db(), course_id, viewer(), typed("new_name"))
    except InputError as error:
        return refuse(error, show_groups, course_id)
    return _to_groups(course_id, gettext("The group is added."))


@pages.post("/<int:group_id>")
@allow(Who.TEACHER)
def rename(course_id: int, group_id: int) -> ResponseReturnValue:
    try:
        groups.rename_group(db(), course_id, viewer(), group_id, typed("name"))
    except InputError as error:
        return refuse(error, show_groups, course_id)
    return _to_groups(course_id, gettext("The group is renamed."))


@pages.post("/<int:group_id>/delete")
@allow(Who.TEACHER)
def delete(course_id: int, group_id: int) -> ResponseReturnValue:
    groups.delete_group(db(), course_id, viewer(), group_id, now())
    return _to_groups(course_id, gettext("The group is deleted."))


def _to_groups(course_id: int, message: str) -> ResponseReturnValue:
    return done(message, url_for(".show_groups", course_id=course_id))
