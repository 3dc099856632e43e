"""A course's students and staff."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError, Phrase
from esop.course.people import directory, members, slips
from esop.course.people.groups import list_groups
from esop.course.tables import Role
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.menus import Link
from esop.web.people_forms import (
    chosen_group,
    chosen_role,
    done,
    refuse,
    slip_key,
    typed,
    wanted_page,
)

pages = Blueprint("people", __name__, url_prefix="/courses/<int:course_id>/people")
LINKS = [Link(60, "people.show_people", Phrase("People"), Who.STAFF)]


@pages.get("")
@allow(Who.STAFF)
def show_people(course_id: int, error: str = "") -> str:
    search, left = request.args.get("q", ""), bool(request.args.get("left"))
    wanted = directory.Selection(search, chosen_group(), left, wanted_page())
    return render_template(
        "people/students.html",
        page=directory.list_students(db(), course_id, viewer(), wanted),
        groups=list_groups(db(), course_id, viewer()),
        wanted=wanted,
        error=error,
    )


@pages.post("")
@allow(Who.TEACHER)
def change_ticked(course_id: int) -> ResponseReturnValue:
    ticked = db(), course_id, viewer(), request.form.getlist("ticked", int)
    try:
        if typed("do") == "remove":
            members.remove_members(*ticked, now())
            message = gettext("Removed from the course. Their work and marks are kept.")
        elif typed("do") == "restore":
            members.restore_members(*ticked)
            message = gettext("They are back in the course.")
        elif (target := request.form.get("target", type=int)) is not None:
            members.move_students(*ticked, target or None, now())
            message = gettext("The students are moved.")
        else:
            raise InputError(Phrase("Choose the group to move them to."))
    except InputError as error:
        return refuse(error, show_people, course_id)
    return done(message, request.full_path.rstrip("?"))


@pages.get("/staff")
@allow(Who.STAFF)
def show_staff(course_id: int, error: str = "") -> str:
    staff = directory.list_staff(db(), course_id, viewer())
    return render_template("people/staff.html", staff=staff, error=error)


@pages.post("/staff")
@allow(Who.TEACHER)
def add_staff(course_id: int) -> ResponseReturnValue:
    try:
        account_id = members.add_staff(
            db(), course_id, viewer(), typed("login"), typed("name"), chosen_role(), slip_key()
        )
    except InputError as error:
        return refuse(error, show_staff, course_id)
    return _to_member(course_id, account_id, gettext("Added to the staff."))


@pages.get("/<int:account_id>")
@allow(Who.TEACHER)
def show_member(course_id: int, account_id: int, error: str = "") -> str:
    member, kept = directory.find_member(db(), course_id, viewer(), account_id)
    return render_template(
        "people/member.html",
        member=member,
        kept=kept,
        groups=list_groups(db(), course_id, viewer()),
        slip=slips.find_slip(db(), course_id, viewer(), slip_key(), account_id),
        error=error,
    )


@pages.post("/<int:account_id>")
@allow(Who.TEACHER)
def edit_member(course_id: int, account_id: int) -> ResponseReturnValue:
    details = members.Details(typed("name"), typed("number"), chosen_role(), chosen_group() or None)
    try:
        members.edit_member(db(), course_id, viewer(), account_id, details, now())
    except InputError as error:
        return refuse(error, show_member, course_id, account_id)
    if account_id == viewer().id and details.role is not Role.TEACHER:
        return done(gettext("The changes are saved."), "/")
    return _to_member(course_id, account_id, gettext("The changes are saved."))


@pages.post("/<int:account_id>/remove")
@allow(Who.TEACHER)
def remove_member(course_id: int, account_id: int) -> ResponseReturnValue:
    try:
        members.remove_members(db(), course_id, viewer(), [account_id], now())
    except InputError as error:
        return refuse(error, show_member, course_id, account_id)
    onward = "/" if account_id == viewer().id else url_for(".show_people", course_id=course_id)
    return done(gettext("Removed from the course. Their work and marks are kept."), onward)


@pages.post("/<int:account_id>/password")
@allow(Who.TEACHER)
def reset_password(course_id: int, account_id: int) -> ResponseReturnValue:
    slips.reset_password(db(), course_id, viewer(), slip_key(), account_id)
    return _to_member(course_id, account_id, gettext("The old password no longer works."))


def _to_member(course_id: int, account_id: int, message: str) -> ResponseReturnValue:
    return done(message, url_for(".show_member", course_id=course_id, account_id=account_id))
