"""Finding the students that a teacher's table names."""

from esop.course.gradebook.matching import Clues, Directory

__all__ = ["Clues", "Directory"]
