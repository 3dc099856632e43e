"""What the pages of a submission, a cell and the staff's lists share."""

from dataclasses import dataclass

from flask import request

from esop.course.review.filters import Filter
from esop.course.tables import MAX_ID


@dataclass
class Refusal:
    """Why one of a page's many forms came back."""

    form: str = ""
    error: str = ""
    shown: bool = False  # if the form is gone by now, the page hands the typed text back apart

    def of(self, form: str) -> str:
        """The error, if it is this form's."""
        if form != self.form:
            return ""
        self.shown = True
        return self.error


def asked_id(name: str) -> int | None:
    number = request.args.get(name, 0, type=int)
    return number if 0 < number <= MAX_ID else None


def asked_filter() -> Filter:
    student = request.args.get("student", "").strip()
    return Filter(asked_id("assignment"), asked_id("group"), student, asked_id("account"))
