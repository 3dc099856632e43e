"""A page, with its tab in each course."""

from flask import Blueprint, render_template
from sqlmodel import col, select

from esop.contracts import Phrase
from esop.kit.course import Assignment, Submission
from esop.kit.web import Link, Who, allow, db
from esop_magic.feature import Count

pages = Blueprint("magic", __name__, template_folder="templates")

LINKS = [Link(80, "magic.show_counts", Phrase("Magic numbers"), Who.STAFF)]


@pages.get("/courses/<int:course_id>/magic")
@allow(Who.STAFF)  # with `course_id` in the address, this checks the role in that course
def show_counts(course_id: int) -> str:
    query = select(Count).join(Submission).join(Assignment).where(Assignment.course_id == course_id)
    with db().reading() as session:
        worst = query.where(col(Count.numbers) > 0).order_by(col(Count.numbers).desc()).limit(20)
        return render_template("magic/counts.html", counts=session.exec(worst).all())
