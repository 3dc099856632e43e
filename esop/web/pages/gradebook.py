"""The grid, each student's own marks, and the exports."""

import re
from urllib.parse import quote

from flask import Blueprint, Response, make_response, render_template, request
from flask.blueprints import BlueprintSetupState
from flask_babel import gettext

from esop.contracts import Phrase
from esop.course.errors import NotFound
from esop.course.gradebook.exports import export_gradebook
from esop.course.gradebook.grid import read_grid
from esop.course.gradebook.own import read_marks
from esop.course.gradebook.typed import plain
from esop.tables.writing import ENGLISH, RUSSIAN, write_csv
from esop.tables.writing_xlsx import write_xlsx
from esop.web.access import Who, allow
from esop.web.context import db, now, viewer
from esop.web.gradebook_forms import chosen_page, chosen_selection, filters
from esop.web.grid import decimal_mark, draw_headings, draw_rows, write_percent
from esop.web.menus import Link

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
DIALECTS = {"csv-en": ENGLISH, "csv-ru": RUSSIAN}

pages = Blueprint("gradebook", __name__, url_prefix="/courses/<int:course_id>")
LINKS = [
    Link(30, "gradebook.show_grid", Phrase("Gradebook"), Who.STAFF),
    Link(30, "gradebook.show_own", Phrase("My marks"), Who.MEMBER, students_only=True),
]


@pages.record_once
def _add_filters(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["decimal_mark"] = decimal_mark
    state.app.jinja_env.filters.update(
        amount=lambda number: "" if number is None else plain(number, decimal_mark()),
        percent=lambda percent: write_percent(percent, decimal_mark()),
    )


@pages.get("/gradebook")
@allow(Who.STAFF)
def show_grid(course_id: int) -> str:
    return _render_grid("gradebook/grid.html", course_id)


@pages.get("/gradebook/table")
@allow(Who.STAFF)
def poll_grid(course_id: int) -> Response:
    response = make_response(_render_grid("gradebook/table.html", course_id))
    response.add_etag()
    response.make_conditional(request)
    return response


@pages.get("/marks")
@allow(Who.MEMBER)
def show_own(course_id: int) -> str:
    marks = read_marks(db(), course_id, viewer(), now())
    return render_template("gradebook/marks.html", marks=marks, own=True)


@pages.get("/gradebook/students/<int:account_id>")
@allow(Who.STAFF)
def show_student(course_id: int, account_id: int) -> str:
    marks = read_marks(db(), course_id, viewer(), now(), account_id)
    return render_template("gradebook/marks.html", marks=marks, tab="gradebook.show_grid")


@pages.get("/gradebook/export")
@allow(Who.STAFF)
def export(course_id: int) -> Response:
    kind = request.args.get("format", "xlsx")
    if kind != "xlsx" and kind not in DIALECTS:
        raise NotFound
    table = export_gradebook(db(), course_id, viewer(), now(), chosen_selection(), gettext)
    if kind in DIALECTS:
        media, suffix = "text/csv", "csv"
        chunks = write_csv(table.header, table.rows, DIALECTS[kind])
    else:
        media, suffix = XLSX, "xlsx"
        chunks = write_xlsx(table.title, table.header, table.rows)
    name = quote(re.sub(r"[^\w(),.-]+", " ", table.title)[:100].strip(" ."))
    saved_as = f"attachment; filename=gradebook.{suffix}; filename*=UTF-8''{name}.{suffix}"
    return Response(chunks, mimetype=media, headers={"Content-Disposition": saved_as})


def _render_grid(template: str, course_id: int) -> str:
    selection, page = chosen_selection(), chosen_page()
    grid = read_grid(db(), course_id, viewer(), now(), selection, page)
    return render_template(
        template,
        grid=grid,
        course=grid.layout.course,
        selection=selection,
        page=page,
        filters=filters(),
        headings=draw_headings(grid),
        rows=draw_rows(grid),
    )
