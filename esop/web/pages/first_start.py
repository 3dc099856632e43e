"""The page behind the one-time link that creates the administrator."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from esop.contracts import InputError
from esop.course.people.first_start import check_setup_key, create_administrator
from esop.web.access import Who, allow
from esop.web.context import db, now
from esop.web.people_forms import chosen_password, refuse, typed
from esop.web.sign_in import start_session

pages = Blueprint("first_start", __name__, url_prefix="/setup")


@pages.get("")
@allow(Who.ANYONE)
def show_form(error: str = "") -> str:
    check_setup_key(db(), request.args.get("key", ""))
    return render_template("people/first_start.html", error=error)


@pages.post("")
@allow(Who.ANYONE)
def create() -> ResponseReturnValue:
    key, name, login = request.args.get("key", ""), typed("name"), typed("login")
    try:
        start_session(*create_administrator(db(), key, name, login, chosen_password(), now()))
    except InputError as error:
        return refuse(error, show_form)
    return redirect(url_for("new_course.show_form"), 303)
