"""Quizzes in a classroom, set and taken through their services."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from classroom import NOON

from esop.course.issuing.plans import Plan
from esop.course.tables import Result
from esop.plugins.quiz.bank.store import add_questions
from esop.plugins.quiz.questions.model import Kind, Option, Question, Text
from esop.plugins.quiz.setting.creating import create_quiz
from esop.plugins.quiz.setting.picking import Picked
from esop.plugins.quiz.setting.rules import Rules
from esop.plugins.quiz.taking.answering import Given, save_answers
from esop.plugins.quiz.taking.clock import stamp_of
from esop.plugins.quiz.taking.starting import start_attempt

MINUTE, SECOND = timedelta(minutes=1), timedelta(seconds=1)
IN_ORDER = Rules("10", shuffle_questions=False, shuffle_options=False)


def choice(name, *options, right=0, **more):
    shares = tuple(Option(Text(text), float(n == right)) for n, text in enumerate(options))
    return Question(Kind.SINGLE, name, Text(f"{name}?"), shares, **more)


CAPITAL = choice("Capital", "Paris", "Lyon", "Nice")
KEYWORD = Question(Kind.SHORT, "Keyword", Text("Which keyword?"), (Option(Text("break"), 1),))
ESSAY = Question(Kind.ESSAY, "Why", Text("Why loops?"), points=2)


def bank(room, *questions):
    with room.db.writing() as session:
        return add_questions(session, room.course, questions, NOON)


def set_quiz(room, questions=(CAPITAL, KEYWORD), rules=IN_ORDER, draws=(), **terms):
    plan = replace(Plan("Basics", 10, NOON - 60 * MINUTE, max_attempts=1), **terms)
    picked = Picked(bank(room, *questions), draws)
    return create_quiz(room.db, room.course, room.tom, plan, rules, picked, NOON)


def start(room, quiz, who=None, at=NOON, seed=0):
    return start_attempt(room.db, quiz, who or room.ann, at, Random(seed))


def save(room, attempt, answers, at=NOON + MINUTE, given_at=None, who=None, **more):
    """`answers` has one value for each place that it names."""
    stamp = stamp_of(given_at or at)
    given = {place: Given([value], stamp) for place, value in answers.items()}
    return save_answers(room.db, attempt, who or room.ann, given, at, **more)


def take(room, quiz, *values, who=None, at=NOON):
    attempt = start(room, quiz, who, at)
    save(room, attempt, dict(enumerate(values, 1)), at + MINUTE, who=who, hand_in=True)
    return attempt


def cell(room, quiz, who=None):
    with room.db.reading() as session:
        return session.get(Result, (quiz, (who or room.ann).id))
