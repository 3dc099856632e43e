"""The made-up people, and how each of them studies."""

from dataclasses import dataclass

from sqlmodel import Session

from esop.course.accounts import Person, add_account
from esop.course.courses import add_course, enrol
from esop.course.people.groups import ensure_groups
from esop.course.tables import Account, Role

TITLE = "Introduction to programming (made-up demo class)"
GROUPS = ["CS-101", "CS-102"]
TEACHER = ("teacher", "Marina Orlova")
ASSISTANT = ("assistant", "Anton Reyes")


@dataclass(frozen=True)
class Habit:
    """The chance of solving a problem, at the start of the term and now."""

    first: float
    last: float

    def form(self, progress: float) -> float:
        return self.first + (self.last - self.first) * progress


STRONG, MIDDLING, RISING = Habit(0.97, 0.95), Habit(0.8, 0.65), Habit(0.45, 0.9)
WEAK, FADING, ABSENT = Habit(0.5, 0.3), Habit(0.95, -0.2), Habit(0.15, -0.3)
STUDENTS = {
    "Alice Baker": MIDDLING,
    "Boris Volkov": STRONG,
    "Carmen Diaz": STRONG,
    "Daniyar Akhmetov": MIDDLING,
    "Elena Sokolova": FADING,
    "Farid Karimov": MIDDLING,
    "Grace Okafor": STRONG,
    "Hiro Tanaka": RISING,
    "Irina Lebedeva": MIDDLING,
    "Jonas Weber": WEAK,
    "Ksenia Morozova": STRONG,
    "Liam Murphy": ABSENT,
    "Mei Chen": MIDDLING,
    "Nikita Pavlov": FADING,
    "Olga Zaitseva": MIDDLING,
    "Pavel Novak": WEAK,
    "Rania Haddad": STRONG,
    "Sergei Belov": FADING,
    "Tamara Gelashvili": MIDDLING,
    "Ulugbek Nazarov": RISING,
    "Victor Silva": ABSENT,
    "Wanda Kowalska": MIDDLING,
    "Yusuf Demir": MIDDLING,
    "Zoya Antonova": STRONG,
}
_STUDENT_LOGINS = [f"student{number:02}" for number in range(1, len(STUDENTS) + 1)]
LOGINS = (TEACHER[0], ASSISTANT[0], *_STUDENT_LOGINS)


@dataclass(frozen=True)
class Student:
    person: Person
    group_id: int
    habit: Habit


@dataclass(frozen=True)
class Cast:
    course_id: int
    teacher: Person
    assistant: Person
    groups: list[int]
    students: list[Student]


def add_cast(session: Session) -> Cast:
    course_id = add_course(session, TITLE)
    groups = sorted(ensure_groups(session, course_id, GROUPS).values())
    teacher = add_account(session, *TEACHER, may_teach=True)
    session.get_one(Account, teacher.id).is_admin = True
    enrol(session, course_id, teacher, Role.TEACHER)
    students = []
    for place, (login, name) in enumerate(zip(_STUDENT_LOGINS, STUDENTS, strict=True)):
        person, group_id = add_account(session, login, name), groups[place * 2 // len(STUDENTS)]
        enrol(session, course_id, person, Role.STUDENT, group_id, home=True)
        students.append(Student(person, group_id, STUDENTS[name]))
    assistant = add_account(session, *ASSISTANT)
    enrol(session, course_id, assistant, Role.ASSISTANT)
    return Cast(course_id, teacher, assistant, groups, students)
