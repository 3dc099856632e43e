"""Writing a question, with a preview that can be answered."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext

from esop.contracts import InputError
from esop.kit.web import Who, allow, db, explain, local_address, now, refusal_status, viewer
from esop.plugins.quiz.bank import editing
from esop.plugins.quiz.bank.drafts import Draft, Row, draft_of, question_of
from esop.plugins.quiz.questions.asking import ask, form_values, read_answer
from esop.plugins.quiz.questions.cautions import cautions
from esop.plugins.quiz.questions.checking import OPTIONS, accept, check_size
from esop.plugins.quiz.questions.model import TEXTS, Format, Kind, Question, Text

pages = Blueprint("editor", __name__, url_prefix="/courses/<int:course_id>/questions")

_MAX_BYTES = 4 * editing.PICTURE_MIB << 20  # so that a picture over the limit loses no text
_FIRST_ROWS = {Kind.SINGLE: 4, Kind.MULTIPLE: 4, Kind.MATCHING: 4, Kind.TRUE_FALSE: 2}
_PLAIN_OPTIONS = (Kind.TRUE_FALSE, Kind.SHORT, Kind.NUMERIC)


@pages.route("/new", methods=["GET", "POST"])
@pages.route("/<int:question_id>", methods=["GET", "POST"])
@allow(Who.TEACHER, max_bytes=_MAX_BYTES)
def edit(course_id: int, question_id: int | None = None) -> ResponseReturnValue:
    desk = editing.open_question(db(), course_id, question_id, viewer())
    if request.method != "POST":
        if desk.stored:
            return _render(desk, draft_of(desk.stored.question), desk.stored.number)
        kind, category = request.args.get("kind", Kind.SINGLE, Kind), request.args.get("category")
        return _render(desk, Draft(Question(kind, "", Text(), category=category or "")), 0)
    draft, version = _typed_draft(), request.form.get("version", 0, int)
    action, file = request.form.get("action"), request.files.get("picture")
    try:
        if file and file.filename:
            picture = file.filename, file.read()
            question = editing.add_picture(db(), course_id, viewer(), draft.question, *picture)
            draft = replace(draft, question=question)
        if action not in ("save", "next", "copy"):
            return _render(desk, draft, version, more=action == "more")
        over = (question_id, version) if question_id and action != "copy" else None
        editing.save_question(db(), course_id, viewer(), question_of(draft), now(), over)
    except editing.Overtaken as error:
        theirs = error.theirs
        return _render(desk, draft, theirs.number, error=explain(error), theirs=theirs), 409
    except InputError as error:
        return _render(desk, draft, version, error=explain(error)), *refusal_status(error)
    flash(gettext("The question is saved."))
    if action == "next":
        kind, category = draft.question.kind, draft.question.category
        return redirect(url_for(".edit", course_id=course_id, kind=kind, category=category), 303)
    onward = request.args.get("next") or url_for("quiz.bank.show_bank", course_id=course_id)
    return redirect(local_address(onward), 303)


@pages.post("/preview")
@allow(Who.TEACHER, max_bytes=_MAX_BYTES)
def preview(course_id: int) -> str:
    return render_template("quiz/bank/trial.html", **_trial(_typed_draft()))


def _trial(draft: Draft) -> dict[str, Any]:
    """What can be shown of it so far and, once it is fit, what the answer tried would earn."""
    shown: dict[str, Any] = {}
    try:
        question = question_of(draft)
        check_size(question)
        shown["asked"] = ask(question, None)
        question = accept(question)
    except InputError as error:
        return shown | {"lack": explain(error)}
    answer = read_answer(question, None, request.form.getlist("tried"))
    return {
        "asked": ask(question, None),
        "question": question,
        "cautions": list(cautions(question)),
        "answer": answer if "check" in request.form else None,
        "values": form_values(question, None, answer),
    }


def _typed_draft() -> Draft:
    form = request.form
    chosen = form.get("format", None, Format)  # None while its imported texts differ in format

    def text(name: str) -> Text:
        return Text(form.get(name, ""), chosen or form.get(f"{name}-format", Format.HTML, Format))

    rows = [
        Row(
            text(f"{place}-text"),
            str(place) in form.getlist("right"),
            form.get(f"{place}-percent", ""),
            text(f"{place}-feedback"),
            form.get(f"{place}-match", ""),
            form.get(f"{place}-tolerance", ""),
        )
        for place in range(min(form.get("rows", 0, int), OPTIONS))
    ]
    question = Question(
        form.get("kind", Kind.SINGLE, Kind),
        form.get("name", ""),
        options=(),
        points=1,
        category=form.get("category", ""),
        case_sensitive="case_sensitive" in form,
        shuffle="fixed_order" not in form,
        pictures=dict(zip(form.getlist("pictured"), form.getlist("digest"), strict=False)),
        **{name: text(name) for name in TEXTS},
    )
    return Draft(question, rows, form.get("points", "1"))


def _render(
    desk: editing.Desk, draft: Draft, version: int, *, more: bool = False, **refusal: object
) -> str:
    kind = draft.question.kind
    count = max(len(draft.rows) + 2 * more, _FIRST_ROWS.get(kind, 1))
    texts = [getattr(draft.question, name) for name in TEXTS]
    texts += (row.feedback for row in draft.rows)
    texts += (row.text for row in draft.rows if kind not in _PLAIN_OPTIONS)
    formats = {text.format for text in texts if text}
    return render_template(
        "quiz/bank/editor.html",
        desk=desk,
        draft=draft,
        rows=[*draft.rows, *[Row()] * count][: min(count, OPTIONS)],
        first_added=len(draft.rows) if more else None,
        formats=formats or {request.form.get("format", Format.MARKDOWN, Format)},
        version=version,
        picture_rule=editing.picture_rule(),
        picture_bytes=editing.PICTURE_MIB << 20,
        **_trial(draft),
        **refusal,
    )
