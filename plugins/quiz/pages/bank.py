"""The list of a course's questions."""

from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import Phrase
from esop.kit.web import Link, Who, allow, db, viewer
from esop.plugins.quiz.bank import listing
from esop.plugins.quiz.bank.listing import Search
from esop.plugins.quiz.questions.foreign_html import plain_text
from esop.plugins.quiz.questions.model import Kind

pages = Blueprint("bank", __name__, url_prefix="/courses/<int:course_id>/questions")
LINKS = [Link(27, "quiz.bank.show_bank", Phrase("Questions"), Who.TEACHER)]


@pages.get("")
@allow(Who.TEACHER)
def show_bank(course_id: int) -> str:
    search, page = asked_search(), request.args.get("page", 1, int)
    found = listing.find_questions(db(), course_id, viewer(), search, page)
    return render_template(
        "quiz/bank/list.html", found=found, search=search, query=asked_query(), plain=plain_text
    )


@pages.post("")
@allow(Who.TEACHER)
def change_many(course_id: int) -> ResponseReturnValue:
    search, action = asked_search(), request.form.get("action")
    if "all" not in request.form:
        ids = [id_ for id_ in request.form.getlist("id", int) if 0 < id_ < 2**31]
        search = replace(search, ids=ids[: listing.PAGE_SIZE])
    if search.ids == []:
        flash(gettext("Tick some questions first."))
    elif action == "move":
        count = listing.move_questions(db(), course_id, viewer(), search, request.form["to"])
        flash(gettext("Questions moved: %(count)d.", count=count))
    elif action == "delete":
        count = listing.set_deleted(db(), course_id, viewer(), search, deleted=True)
        flash(gettext("Questions deleted: %(count)d. They can be restored.", count=count))
    elif action == "restore":
        count = listing.set_deleted(db(), course_id, viewer(), search, deleted=False)
        flash(gettext("Questions restored: %(count)d.", count=count))
    query = "" if action == "restore" else urlencode(asked_query())
    return redirect(f"{url_for('.show_bank', course_id=course_id)}?{query}".rstrip("?"), 303)


def asked_query() -> dict[str, str]:
    names = ("search", "category", "kind", "deleted")
    return {name: request.args[name] for name in names if request.args.get(name)}


def asked_search() -> Search:
    query = request.args
    words, category = query.get("search", ""), query.get("category", "")
    return Search(words, category, query.get("kind", None, Kind), bool(query.get("deleted")))
