"""Finding the student that a row of a teacher's table stands for. It does not import Flask."""

from esop.course.gradebook.importing import part_of
from esop.course.gradebook.matching import Clues, Directory
from esop.course.gradebook.students import Selection, Student, load_students

__all__ = ["Clues", "Directory", "Selection", "Student", "load_students", "part_of"]
