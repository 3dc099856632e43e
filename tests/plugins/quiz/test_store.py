from dataclasses import replace
from datetime import UTC, datetime, timedelta

from esop.course.upkeep.copying import copy_course
from esop.plugins.quiz.bank import store
from esop.plugins.quiz.bank.demo import QUESTIONS, add_demo_questions

NOW = datetime(2027, 1, 5, tzinfo=UTC)


def test_an_old_version_stays_as_it_was(room):
    with room.db.writing() as session:
        first, *_ = add_demo_questions(session, room.course, NOW)
        old = store.newest_one(session, room.course, first)
        store.add_version(session, first, replace(old.question, name="New"), NOW)
        assert store.newest_one(session, room.course, first).question.name == "New"
        assert store.versions(session, [old.version_id])[old.version_id].question == QUESTIONS[0]
        assert store.newest(session, room.course + 1, [first]) == {}


def test_a_category_holds_those_below_it_and_is_copied_with_the_course(room):
    with room.db.writing() as session:
        add_demo_questions(session, room.course, NOW)
    new = copy_course(
        room.db, room.course, replace(room.tom, may_teach=True), "Next", timedelta(), NOW
    )
    with room.db.reading() as session:
        assert store.categories(session, new) == {
            "Basics": 4,
            "Basics/Numbers": 2,
            "Basics/Types": 2,
            "Essays": 1,
            "Loops": 3,
        }
        assert len(store.drawable(session, new, "Basics")) == 4
        assert store.drawable(session, new, "Basic") == []
