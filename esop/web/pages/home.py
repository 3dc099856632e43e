"""A course's home page, and looking at the course as its student."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from esop.contracts import Phrase
from esop.course.issuing.home import group_to_view_as, read_home
from esop.web.access import Who, allow
from esop.web.context import AS_MEMBER_OF, AS_STUDENT, db, now, viewer
from esop.web.forms import an_id
from esop.web.menus import Link
from esop.web.moments import in_words

pages = Blueprint("home", __name__)
pages.add_app_template_filter(in_words)
LINKS = [Link(10, "home.show_course", Phrase("Assignments"), Who.MEMBER)]


@pages.get("/courses/<int:course_id>")
@allow(Who.MEMBER)
def show_course(course_id: int) -> str:
    moment = now()
    home = read_home(db(), course_id, viewer(), moment)
    return render_template("issuing/home.html", home=home, now=moment)


@pages.post("/courses/<int:course_id>/as-student")
@allow(Who.STAFF)
def view_as_student(course_id: int) -> ResponseReturnValue:
    group_id = request.form.get("group", type=an_id)
    group = group_to_view_as(db(), course_id, viewer(), group_id)
    session[AS_STUDENT], session[AS_MEMBER_OF] = {"group": group}, (course_id, group_id)
    return redirect(url_for(".show_course", course_id=course_id), 303)


@pages.post("/as-student/leave")
@allow(Who.SIGNED_IN)
def view_as_staff() -> ResponseReturnValue:
    session.pop(AS_STUDENT, None)
    course_id, _ = session.pop(AS_MEMBER_OF, (None, None))
    return redirect(url_for(".show_course", course_id=course_id) if course_id else "/", 303)
