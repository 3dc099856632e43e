"""Creating a course."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError
from esop.course.people.new_course import create_course, zone_names
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.people_forms import done, refuse, typed

pages = Blueprint("new_course", __name__, url_prefix="/courses/new")


@pages.get("")
@allow(Who.AUTHOR)
def show_form(error: str = "") -> str:
    return render_template("people/new_course.html", zones=zone_names(), error=error)


@pages.post("")
@allow(Who.AUTHOR)
def create() -> ResponseReturnValue:
    try:
        course_id = create_course(db(), viewer(), typed("title"), typed("zone"), now())
    except InputError as error:
        return refuse(error, show_form)
    roster = url_for("roster.show_form", course_id=course_id)
    return done(gettext("The course is created. Now add its students."), roster)
