"""A course's own record, and the courses that a person is in. It does not import Flask."""

from esop.course.courses import places_of
from esop.course.gradebook.record import Milestone, Record, StudentRecord, load_record

__all__ = ["Milestone", "Record", "StudentRecord", "load_record", "places_of"]
