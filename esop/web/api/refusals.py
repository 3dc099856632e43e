"""Saying which field of a call is at fault. Other errors are told as they are for pages."""

from flask import Response
from flask_babel import gettext
from pydantic import ValidationError

from esop.course.issuing.plans import BadTerm
from esop.web.api.shapes import Reply
from esop.web.display import explain

FAULTS_TOLD = 5
NAME_CHARACTERS = 100


class Refusal(Reply):
    message: str


def refuse_malformed(error: ValidationError) -> Response:
    faults = []
    for fault in error.errors()[:FAULTS_TOLD]:
        field = ".".join(map(str, fault["loc"]))[:NAME_CHARACTERS]
        if field == "file":
            faults.append(gettext("Attach the file as the multipart field named file."))
        elif field:
            faults.append(f"{field}: {fault['msg']}.")
        else:
            faults.append(gettext("Send a JSON object, with Content-Type: application/json."))
    return Refusal(message=" ".join(faults)).send(400)


def refuse_term(error: BadTerm) -> Response:
    return Refusal(message=f"{error.term}: {explain(error)}").send(400)


def refuse_nesting(_error: RecursionError) -> Response:
    return Refusal(message=gettext("The JSON is nested too deeply.")).send(400)
