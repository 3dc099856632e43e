"""A new quiz, made at once with its questions, so that nobody starts a half-made one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from sqlmodel import select

from esop.kit.assignments import Plan, group_names, issue_for_plugin
from esop.kit.course import Assignment, Database, Person, Place, Role, place_in, place_to_change
from esop.plugins.quiz.setting.picking import Offers, Picked, add_items, offers_in
from esop.plugins.quiz.setting.rules import Rules, apply_rules
from esop.plugins.quiz.setting.tables import Quiz

PLUGIN = "quiz"
USUAL_PLAN = Plan(points=10, max_attempts=1)


@dataclass(frozen=True)
class Choices:
    course: Place
    groups: Mapping[int, str]
    offers: Offers


def list_choices(db: Database, course_id: int, viewer: Person, search: str) -> Choices:
    with db.reading() as session:
        course = place_in(session, course_id, viewer, Role.TEACHER)
        offers = offers_in(session, course_id, search, ())
        return Choices(course, group_names(session, course_id), offers)


def create_quiz(
    db: Database,
    course_id: int,
    viewer: Person,
    plan: Plan,
    rules: Rules,
    picked: Picked,
    now: datetime,
    form_key: str | None = None,
) -> int:
    """A page passes its `form_key`, so that the same request sent twice makes one quiz."""
    key = form_key and sha256(repr((form_key, plan, rules, picked)).encode()).hexdigest()
    made_before = select(Assignment.id).filter_by(course_id=course_id, form_key=key)
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        if key and (twin := session.exec(made_before).first()):
            return twin
        quiz = Quiz(
            id=issue_for_plugin(session, course_id, PLUGIN, replace(plan, languages=()), now)
        )
        session.get_one(Assignment, quiz.id).form_key = key
        apply_rules(quiz, rules)
        session.add(quiz)
        add_items(session, quiz.id, course_id, picked)
        return quiz.id
