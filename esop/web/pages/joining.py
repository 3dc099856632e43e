"""Join codes: the teacher's list of them, and the page where a student types one."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from flask_login import current_user

from esop.contracts import InputError
from esop.course.people import joining
from esop.course.people.groups import list_groups
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.people_forms import chosen_group, chosen_password, client_address, done, refuse, typed
from esop.web.sign_in import start_session

pages = Blueprint("joining", __name__)


@pages.get("/courses/<int:course_id>/people/codes")
@allow(Who.TEACHER)
def show_codes(course_id: int, error: str = "") -> str:
    return render_template(
        "people/codes.html",
        codes=joining.list_codes(db(), course_id, viewer(), now()),
        groups=list_groups(db(), course_id, viewer()),
        most_days=joining.MAX_DAYS,
        error=error,
    )


@pages.post("/courses/<int:course_id>/people/codes")
@allow(Who.TEACHER)
def make_code(course_id: int) -> ResponseReturnValue:
    days = request.form.get("days", 0, int)
    try:
        joining.make_code(db(), course_id, viewer(), chosen_group() or None, days, now())
    except InputError as error:
        return refuse(error, show_codes, course_id)
    return done(gettext("The code is ready."), url_for(".show_codes", course_id=course_id))


@pages.post("/courses/<int:course_id>/people/codes/<int:code_id>/revoke")
@allow(Who.TEACHER)
def revoke_code(course_id: int, code_id: int) -> ResponseReturnValue:
    joining.revoke_code(db(), course_id, viewer(), code_id)
    return done(gettext("The code is revoked."), url_for(".show_codes", course_id=course_id))


@pages.get("/join")
@allow(Who.ANYONE)
def show_form() -> ResponseReturnValue:
    if not _code():
        return _render()
    try:
        return _render(_look_up())
    except InputError as error:
        return refuse(error, _render)


@pages.post("/join")
@allow(Who.ANYONE)
def join() -> ResponseReturnValue:
    invitation = None
    try:
        invitation = _look_up()
        if current_user.is_authenticated:
            joining.join_course(db(), _code(), viewer(), client_address(), now())
        else:
            who = typed("name"), typed("login"), chosen_password()
            start_session(*joining.register(db(), _code(), *who, client_address(), now()))
    except InputError as error:
        return refuse(error, lambda error: _render(invitation, error))
    return done(gettext("You have joined the course %(title)s.", title=invitation.course), "/")


def _code() -> str:
    return request.args.get("code", "")


def _look_up() -> joining.Invitation:
    return joining.look_up_code(db(), _code(), client_address(), now())


def _render(invitation: joining.Invitation | None = None, error: str = "") -> str:
    return render_template("people/join.html", invitation=invitation, error=error)
