"""Sign-in slips, to print and cut."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.course.people.groups import list_groups
from esop.course.people.slips import list_slips, reissue_slips
from esop.web.access import Who, allow
from esop.web.context import db, viewer
from esop.web.people_forms import chosen_group, done, slip_key

pages = Blueprint("slips", __name__, url_prefix="/courses/<int:course_id>/people/slips")


@pages.get("")
@allow(Who.TEACHER)
def show_slips(course_id: int) -> str:
    return render_template(
        "people/slips.html",
        slips=list_slips(db(), course_id, viewer(), slip_key(), chosen_group()),
        groups=list_groups(db(), course_id, viewer()),
        group_id=chosen_group(),
    )


@pages.post("")
@allow(Who.TEACHER)
def reissue(course_id: int) -> ResponseReturnValue:
    reissue_slips(db(), course_id, viewer(), slip_key(), chosen_group())
    slips = url_for(".show_slips", course_id=course_id, group=chosen_group())
    return done(gettext("The new slips are ready."), slips)
