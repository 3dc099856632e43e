"""The HTTP API. It knows a caller by their bearer token, never by a cookie."""

from datetime import datetime
from typing import Any

from flask import Response, jsonify, url_for
from flask_babel import gettext
from flask_openapi.blueprint import APIBlueprint
from flask_openapi.models.file import FileStorage
from flask_openapi.models.info import Info
from pydantic import BaseModel, Field, ValidationError, field_validator

from esop.contracts import Verdict
from esop.course.accounts import has_accounts
from esop.course.assignments import list_assignments
from esop.course.programs import Program
from esop.course.reports import report_on
from esop.course.submissions import submit
from esop.course.tables import Status
from esop.web.access import Who, allow
from esop.web.context import db, now, received_at, viewer, wake_worker
from esop.web.display import say

INFO = Info(title="ESOP", version="1")
SECURITY_SCHEMES: dict[str, Any] = {"token": {"type": "http", "scheme": "bearer"}}


class Refusal(BaseModel):
    message: str


class ById(BaseModel):
    id: int


class Upload(BaseModel):
    file: FileStorage
    language: str = Field("", description="Outranks the file's extension")

    @field_validator("file")
    @classmethod
    def _is_attached(cls, file: object) -> object:
        if isinstance(file, str):  # curl -F file=a.py, with the @ forgotten
            raise ValueError("text in place of a file")
        return file


class AssignmentItem(BaseModel):
    id: int
    problem: str = Field(description="The problem's code")
    title: str
    deadline: datetime | None


class AssignmentList(BaseModel):
    items: list[AssignmentItem]


class Received(BaseModel):
    id: int
    status: Status


class FinishedTest(BaseModel):
    name: str = Field(description="For a student, a hidden test's name is its number")
    sample: bool
    verdict: Verdict
    time_ms: int
    memory_kb: int


class Remark(BaseModel):
    line: int | None
    text: str


class SubmissionState(Received):
    verdict: Verdict | None
    score: float | None
    max_score: float
    tests: list[FinishedTest]
    language: str
    received_at: datetime
    notes: list[Remark]
    compiler_output: str


calls = APIBlueprint(
    "api",
    __name__,
    url_prefix="/api/v1",
    abp_security=[{"token": []}],
    abp_responses={401: Refusal},
)


@calls.get("/assignments", responses={200: AssignmentList})
@allow(Who.SIGNED_IN)
def get_assignments() -> dict[str, Any]:
    """List the assignments that the caller may see."""
    items = [
        AssignmentItem.model_validate(assignment, from_attributes=True)
        for assignment in list_assignments(db(), viewer(), now())
    ]
    return AssignmentList(items=items).model_dump(mode="json")


@calls.post(
    "/assignments/<int:id>/submissions",
    responses={202: Received, 403: Refusal, 404: Refusal, 413: Refusal, 429: Refusal},
)
@allow(Who.MEMBER)
def post_submission(path: ById, form: Upload) -> tuple[dict[str, Any], int, dict[str, str]]:
    """Submit a program. The reply comes once it is safely stored."""
    program = Program(form.file.read(), form.file.filename or "", form.language or None)
    receipt = submit(db(), path.id, viewer(), program, received_at(), wake=wake_worker)
    reply = Received(id=receipt.id, status=receipt.status).model_dump(mode="json")
    return reply, 202, {"Location": url_for(".get_submission", id=receipt.id)}


@calls.get("/submissions/<int:id>", responses={200: SubmissionState, 404: Refusal})
@allow(Who.MEMBER)
def get_submission(path: ById) -> dict[str, Any]:
    """Read a submission's state, with the tests that have finished."""
    report = report_on(db(), path.id, viewer())
    summary = report.summary
    return SubmissionState(
        id=summary.id,
        status=summary.status,
        verdict=summary.verdict,
        score=summary.score,
        max_score=summary.max_score,
        tests=[FinishedTest.model_validate(t, from_attributes=True) for t in report.tests.values()],
        language=summary.language,
        received_at=summary.received_at,
        notes=[Remark(line=note.line, text=say(note.phrase)) for note in report.notes],
        compiler_output=report.compiler_output,
    ).model_dump(mode="json")


def refuse_malformed(_error: ValidationError) -> Response:
    response = jsonify(message=gettext("Attach the program as the multipart field named file."))
    response.status_code = 400
    return response


@allow(Who.ANYONE)
def check_health() -> dict[str, Any]:
    has_accounts(db())  # raises if the database cannot be read
    return {"ok": True}
