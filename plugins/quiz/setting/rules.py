"""A quiz's own rules: its time limit, shuffling, review and instructions."""

from dataclasses import dataclass
from datetime import datetime

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Issued
from esop.kit.course import Database, Person, Role
from esop.plugins.quiz.setting.access import find_quiz, quiz_to_change
from esop.plugins.quiz.setting.tables import Quiz, Review

MOST_MINUTES = 1440
INSTRUCTION_CHARACTERS = 5000


@dataclass(frozen=True)
class Rules:
    minutes: str = ""  # as typed; empty means no limit
    shuffle_questions: bool = True
    shuffle_options: bool = True
    review: Review = Review.AFTER_CLOSING
    instructions: str = ""


def read_rules(db: Database, quiz_id: int, viewer: Person, now: datetime) -> tuple[Issued, Rules]:
    with db.reading() as session:
        quiz, issued = find_quiz(session, quiz_id, viewer, now, Role.TEACHER)
        shuffles = quiz.shuffle_questions, quiz.shuffle_options
        return issued, Rules(str(quiz.minutes or ""), *shuffles, quiz.review, quiz.instructions)


def change_rules(db: Database, quiz_id: int, viewer: Person, rules: Rules, now: datetime) -> None:
    with db.writing() as session:
        apply_rules(quiz_to_change(session, quiz_id, viewer, now)[0], rules)


def apply_rules(quiz: Quiz, rules: Rules) -> None:
    instructions = rules.instructions.replace("\r\n", "\n").replace("\0", "").strip()
    if len(instructions) > INSTRUCTION_CHARACTERS:
        limit = {"limit": INSTRUCTION_CHARACTERS}
        raise InputError(Phrase("The instructions may have {limit} characters at most.", limit))
    minutes = read_minutes(rules.minutes) or None
    quiz.sqlmodel_update(vars(rules) | {"minutes": minutes, "instructions": instructions})


def read_minutes(typed: str, place: str = "") -> int:
    """0 if nothing is typed."""
    minutes = read_whole(typed, MOST_MINUTES)
    if minutes is None:
        limit = {"limit": MOST_MINUTES}
        raise InputError(Phrase("Give the minutes as a whole number, up to {limit}.", limit), place)
    return minutes


def read_whole(typed: str, most: int) -> int | None:
    text = typed.strip() or "0"
    return int(text) if text.isdecimal() and len(text) < 10 and int(text) <= most else None
