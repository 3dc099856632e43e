"""Attempts, what they earn, and the course's own way to give a mark. It does not import Flask."""

from esop.course.assignments import Issued, find_assignment
from esop.course.courses import group_names, studies_in
from esop.course.gradebook.typed import read_number
from esop.course.reports import role_needed
from esop.course.results import Attempt, Cause, Change, load_attempts, set_mark, standing_of
from esop.course.tables import AssignmentKind, MarkChange
from esop.course.terms import Terms

__all__ = [
    "AssignmentKind",
    "Attempt",
    "Cause",
    "Change",
    "Issued",
    "MarkChange",
    "Terms",
    "find_assignment",
    "group_names",
    "load_attempts",
    "read_number",
    "role_needed",
    "set_mark",
    "standing_of",
    "studies_in",
]
