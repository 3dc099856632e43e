"""The plugin's part in a course's life."""

from datetime import datetime

from esop.kit.course import CourseCopy, Database, Feature, Person
from esop.plugins.quiz import tables  # noqa: F401  (the core must know of them all)
from esop.plugins.quiz.analysis.quizzes import ANALYSE
from esop.plugins.quiz.bank.demo import add_demo_questions
from esop.plugins.quiz.bank.store import copy_bank
from esop.plugins.quiz.grading.choosing import copy_schemes
from esop.plugins.quiz.grading.training import TRAIN
from esop.plugins.quiz.paper.demo import add_demo_paper
from esop.plugins.quiz.setting.copying import copy_quizzes
from esop.plugins.quiz.taking.demo import add_demo_quizzes
from esop.plugins.quiz.taking.finishing import HAND_IN


def _copy(copier: CourseCopy) -> None:
    questions = copy_bank(copier)
    copy_quizzes(copier, questions)
    copy_schemes(copier, questions)


def _demo(db: Database, course_id: int, teacher: Person, now: datetime) -> None:
    with db.writing() as session:
        question_ids = add_demo_questions(session, course_id, now)
    add_demo_quizzes(db, course_id, teacher, question_ids, now)
    add_demo_paper(db, course_id, teacher, now)


FEATURE = Feature(
    migrations="esop.plugins.quiz:versions",
    chores=[HAND_IN, TRAIN, ANALYSE],
    copy=_copy,
    demo=_demo,
)
