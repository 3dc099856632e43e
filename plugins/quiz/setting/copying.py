"""A course's quizzes in its copy for a new term."""

from collections.abc import Mapping

from esop.kit.course import CourseCopy
from esop.plugins.quiz.setting.tables import Dropped, Item, Quiz


def copy_quizzes(copier: CourseCopy, questions: Mapping[int, int]) -> None:
    """`questions` gives each old question's copy."""
    for old_id, new_id in copier.assignments.items():
        for quiz in copier.rows(Quiz, id=old_id):
            copier.copy(quiz, id=new_id)
            for item in copier.rows(Item, quiz_id=old_id):
                copier.copy(item, quiz_id=new_id, question_id=questions.get(item.question_id or 0))
            for each in copier.rows(Dropped, quiz_id=old_id):
                copier.copy(each, quiz_id=new_id, question_id=questions[each.question_id])
