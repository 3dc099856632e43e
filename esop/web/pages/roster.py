"""Importing a roster: the file or the typed list, its preview, and the import."""

from typing import Annotated

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from pydantic import Field, TypeAdapter, ValidationError

from esop.contracts import InputError, Phrase
from esop.course.people.groups import list_groups
from esop.course.people.roster import Decision, import_roster, preview_roster
from esop.course.people.roster_reading import MAX_STUDENTS, Entry, Roster, read_roster, write_roster
from esop.web.access import MIB, Who, allow
from esop.web.context import db, now, viewer
from esop.web.people_forms import done, refuse, slip_key, typed

ROSTER_BYTES = 10 * MIB

pages = Blueprint("roster", __name__, url_prefix="/courses/<int:course_id>/people/roster")

# The preview carries its rows to the import, so that nothing is stored or read a second time.
_ENTRIES: TypeAdapter[list[Entry]] = TypeAdapter(
    Annotated[list[Entry], Field(max_length=MAX_STUDENTS)]
)


@pages.get("")
@allow(Who.TEACHER)
def show_form(course_id: int, error: str = "") -> str:
    groups = list_groups(db(), course_id, viewer())
    return render_template("people/roster.html", groups=groups, error=error)


@pages.post("")
@allow(Who.TEACHER, ROSTER_BYTES)
def preview(course_id: int) -> ResponseReturnValue:
    try:
        return _render_preview(course_id, _sent_roster())
    except InputError as error:
        return refuse(error, show_form, course_id)


@pages.post("/import")
@allow(Who.TEACHER, ROSTER_BYTES)
def apply(course_id: int) -> ResponseReturnValue:
    try:
        entries = _ENTRIES.validate_json(typed("entries"))
    except ValidationError:
        return refuse(InputError(Phrase("Choose a file, or type the names.")), show_form, course_id)
    decision = Decision(typed("fingerprint"), _answers(), request.form.getlist("ticked", int))
    try:
        outcome = import_roster(db(), course_id, viewer(), entries, decision, slip_key(), now())
    except InputError as error:
        return refuse(error, lambda error: _render_preview(course_id, Roster(entries), error))
    message = gettext(
        "The roster is imported. Added: %(added)d, changed: %(changed)d, removed: %(removed)d.",
        **vars(outcome),
    )
    onward = "slips.show_slips" if outcome.added else "people.show_people"
    return done(message, url_for(onward, course_id=course_id))


def _sent_roster() -> Roster:
    file, text = request.files.get("file"), typed("text").strip("\r\n")
    if file and text.strip():
        raise InputError(Phrase("Give either a file or typed names, not both."))
    if file:
        return read_roster(file.filename or "", file.read(), typed("group_name"))
    if not text.strip():
        raise InputError(Phrase("Choose a file, or type the names."))
    return read_roster("", text.encode("utf-8-sig"), typed("group_name"))


def _answers() -> dict[int, int | None]:
    """Each is a field `who-PLACE` that holds an account's id, or 0 for a new student."""
    places = (place for place in range(MAX_STUDENTS) if f"who-{place}" in request.form)
    given = {place: request.form.get(f"who-{place}", type=int) for place in places}
    return {place: answer or None for place, answer in given.items() if answer is not None}


def _render_preview(course_id: int, roster: Roster, error: str = "") -> str:
    header = gettext("Full name"), gettext("Login"), gettext("Group"), gettext("Student ID")
    return render_template(
        "people/roster_preview.html",
        roster=roster,
        plan=preview_roster(db(), course_id, viewer(), roster.entries),
        entries=_ENTRIES.dump_json(roster.entries).decode(),
        text=write_roster(roster.entries, header),
        error=error,
    )
