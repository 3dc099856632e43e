"""For a plugin that owns assignments: their terms, their attempts and the gradebook's cells."""

from esop.course.assignments import Issued, Progress, find_issued, progress_in
from esop.course.courses import group_names
from esop.course.gradebook.students import Selection, Student, load_member, load_students
from esop.course.gradebook.typed import read_number
from esop.course.issuing.planning import issue_for_plugin
from esop.course.issuing.plans import Plan
from esop.course.results import Cause, Change, refresh_results
from esop.course.sittings import last_closing, scores_with, terms_of
from esop.course.tables import Counting
from esop.course.tables.results import Sitting
from esop.course.terms import Terms

__all__ = [
    "Cause",
    "Change",
    "Counting",
    "Issued",
    "Plan",
    "Progress",
    "Selection",
    "Sitting",
    "Student",
    "Terms",
    "find_issued",
    "group_names",
    "issue_for_plugin",
    "last_closing",
    "load_member",
    "load_students",
    "progress_in",
    "read_number",
    "refresh_results",
    "scores_with",
    "terms_of",
]
