"""The page of one submission."""

from io import BytesIO

from flask import Blueprint, render_template, send_file
from flask.typing import ResponseReturnValue

from esop.course.reports import report_on
from esop.web.access import Who, allow
from esop.web.context import db, viewer
from esop.web.display import download_name

pages = Blueprint("submission", __name__)


@pages.get("/submissions/<int:submission_id>")
@allow(Who.MEMBER)
def show_submission(submission_id: int) -> str:
    return render_template("submission.html", report=report_on(db(), submission_id, viewer()))


@pages.get("/submissions/<int:submission_id>/result")
@allow(Who.MEMBER)
def show_result(submission_id: int) -> str:
    return render_template("result_update.html", report=report_on(db(), submission_id, viewer()))


@pages.get("/submissions/<int:submission_id>/source")
@allow(Who.MEMBER)
def download_source(submission_id: int) -> ResponseReturnValue:
    report = report_on(db(), submission_id, viewer())
    content = BytesIO(report.source.encode())
    response = send_file(content, "text/plain", True, download_name(report))
    response.cache_control.no_store = True
    return response
