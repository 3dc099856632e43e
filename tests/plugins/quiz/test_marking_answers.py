from dataclasses import replace

import pytest
from classroom import NOON
from hypothesis import given, settings
from hypothesis import strategies as st
from quizzing import CAPITAL, ESSAY, KEYWORD, MINUTE, cell, choice, save, set_quiz, start, take
from whole_term import query

from esop.contracts import InputError
from esop.course.review.marks import Marking as OwnMark
from esop.course.review.marks import give_mark
from esop.course.tables import Role
from esop.plugins.quiz.bank.store import add_version
from esop.plugins.quiz.marking.essays import Marking, mark_answers, read_pile
from esop.plugins.quiz.marking.regrading import Regrade, apply_regrade, preview_regrade
from esop.plugins.quiz.questions.model import Answer, Kind, Option, Question, Text
from esop.plugins.quiz.questions.scoring import score
from esop.plugins.quiz.setting.items import Edit, edit_items
from esop.plugins.quiz.taking.keys import carry

LYON_FIRST = choice("Capital", "Lyon", "Nice", "Paris")


def correct(room, question_id, question):
    with room.db.writing() as session:
        add_version(session, question_id, question, NOON)


def regrade(room, quiz, asked=None):
    """Return each move that the preview promised."""
    preview = preview_regrade(room.db, quiz, room.tom, asked, NOON)
    apply_regrade(room.db, quiz, room.tom, preview.regrade, NOON)
    return [(move.name, move.before, move.after) for move in preview.moves]


def test_an_essay_waits_for_its_mark_and_an_empty_one_does_not(room):
    quiz = set_quiz(room, (CAPITAL, KEYWORD, ESSAY))
    attempt = take(room, quiz, "0", "break", "To repeat.")
    take(room, quiz, "0", "break", " ", who=room.bob)
    assert (cell(room, quiz).score, cell(room, quiz).waiting) == (None, True)
    assert cell(room, quiz, room.bob).score == 5
    assert [name for name, _ in read_pile(room.db, quiz, room.tom, NOON, 1).answers] == ["Ann"]
    with pytest.raises(InputError, match=r"Ann, № 3: .* from 0 to 2"):
        mark_answers(room.db, quiz, room.tom, {(attempt, 3): Marking("3")}, NOON)
    mark_answers(room.db, quiz, room.tom, {(attempt, 3): Marking("1,5")}, NOON)
    assert (cell(room, quiz).score, cell(room, quiz).waiting) == (8.75, False)


def test_a_corrected_key_regrades_as_previewed_and_teachers_marks_stay(room):
    quiz = set_quiz(room)
    cat, dan = (room.add_person(name, room.course, Role.STUDENT) for name in ("cat", "dan"))
    take(room, quiz, "0", "break")
    take(room, quiz, "1", "break", who=room.bob)
    mark_answers(room.db, quiz, room.tom, {(take(room, quiz, "0", who=cat), 1): Marking("1")}, NOON)
    give_mark(room.db, quiz, room.ann.id, room.tom, OwnMark("9", "Oral"), NOON)
    still_open = start(room, quiz, dan)
    correct(room, 1, LYON_FIRST)
    assert cell(room, quiz, room.bob).score == 5
    assert regrade(room, quiz) == [("Ann", 10, 5), ("Bob", 5, 10)]
    save(room, still_open, {1: "1"}, NOON + MINUTE, who=dan, hand_in=True)  # Lyon, as he sees it
    assert [cell(room, quiz, who).points for who in (room.ann, room.bob, cat, dan)] == [9, 10, 5, 5]
    logged = "SELECT account_id, after FROM mark_change WHERE cause = 'REJUDGE' COLLATE NOCASE"
    assert query(room, logged) == [(room.bob.id, 10)]
    assert not preview_regrade(room.db, quiz, room.tom, None, NOON).pending


def test_a_question_edited_after_the_preview_is_not_applied_unseen(room):
    quiz = set_quiz(room)
    take(room, quiz, "0")
    correct(room, 1, LYON_FIRST)
    previewed = preview_regrade(room.db, quiz, room.tom, None, NOON).regrade
    correct(room, 1, CAPITAL)
    with pytest.raises(InputError, match="edited after the preview"):
        apply_regrade(room.db, quiz, room.tom, previewed, NOON)


def test_dropping_can_be_undone_and_new_weights_wait_for_a_regrade(room):
    quiz = set_quiz(room)
    take(room, quiz, "1", "break")
    assert regrade(room, quiz, Regrade((), {1})) == [("Ann", 5, 10)]
    take(room, quiz, "break", who=room.bob)  # it is dealt no more
    assert cell(room, quiz, room.bob).score == 10
    with pytest.raises(InputError, match="At least one"):
        regrade(room, quiz, Regrade((), {1, 2}))
    edit_items(room.db, quiz, room.tom, {1: Edit("3")}, NOON)
    assert cell(room, quiz).score == 10
    assert regrade(room, quiz, Regrade((), ())) == [("Ann", 10, 2.5)]
    assert cell(room, quiz).score == 2.5


def test_an_answer_follows_a_reworded_option_but_not_a_removed_one():
    lyon = Answer((1,))
    assert carry(lyon, CAPITAL, choice("Capital", "Paris", "Lyons", "Nice")) == lyon
    assert carry(lyon, CAPITAL, choice("Capital", "Paris", "Nice")) is None
    assert carry(lyon, CAPITAL, KEYWORD) is None


@settings(max_examples=40, derandomize=True, database=None)
@given(st.permutations(range(4)), st.lists(st.integers(-1, 3), min_size=3, max_size=3))
def test_reordering_options_changes_no_answer_s_worth(order, picks):
    pairs = [
        Option(Text(left), match=right) for left, right in zip([*"abc", ""], "wxyz", strict=True)
    ]
    ticks = [Option(Text(t), s) for t, s in zip("abcd", (0.7, 0.3, -0.2, -0.4), strict=True)]
    for kind, options, answer in (
        (Kind.MATCHING, pairs, Answer(tuple(picks))),
        (Kind.MULTIPLE, ticks, Answer(tuple(sorted({*picks} - {-1})))),
    ):
        old = Question(kind, "Q", Text("Q"), tuple(options))
        new = replace(old, options=tuple(options[index] for index in order))
        assert score(new, carry(answer, old, new)) == score(old, answer)
