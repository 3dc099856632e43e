import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esop.plugins.quiz.bank.demo import QUESTIONS
from esop.plugins.quiz.questions.asking import ask, form_values, read_answer
from esop.plugins.quiz.questions.model import (
    Answer,
    Kind,
    Option,
    Question,
    Text,
    question_from_json,
    question_to_json,
)
from esop.plugins.quiz.questions.scoring import score
from esop.plugins.quiz.questions.typed import fits

SINGLE, NUMERIC, MULTIPLE, MATCHING, TRUE_FALSE, SHORT, _, ESSAY = QUESTIONS


@pytest.mark.parametrize(
    ("question", "picked", "share"),
    [
        (SINGLE, (0,), 1),
        (SINGLE, (1,), 0),
        (SINGLE, (0, 1), 0),
        (SINGLE, (-4,), 0),
        (TRUE_FALSE, (1,), 1),
        (MULTIPLE, (0, 1), 1),
        (MULTIPLE, (0, 0), 0.5),
        (MULTIPLE, (0, 1, 2), 0.5),
        (MULTIPLE, (0, 1, 2, 3), 0),
        (MULTIPLE, (2,), 0),
        (MATCHING, (0, 1, 2), 1),
        (MATCHING, (0, 3, -1), 1 / 3),
        (MATCHING, (0, 99), 1 / 3),
    ],
)
def test_picked_options_earn_their_shares(question, picked, share):
    assert score(question, Answer(picked)) == share


@pytest.mark.parametrize("question", QUESTIONS)
def test_an_empty_answer_is_wrong(question):
    assert score(question, Answer(typed=" \n")) == 0
    assert score(question, read_answer(question, 7, [])) == 0


def test_an_essay_needs_a_teacher():
    assert score(ESSAY, Answer(typed="When the steps are unknown.")) is None


def test_three_thirds_are_the_whole():
    thirds = replace(MULTIPLE, options=(Option(Text("a"), 0.3333),) * 3)
    assert score(thirds, Answer((0, 1, 2))) == 1


@pytest.mark.parametrize("typed", ["12.57", "12,57", " +12,58 ", "12.56", "1257e-2", "1,257E1"])
def test_a_number_within_the_tolerance_is_right(typed):
    assert score(NUMERIC, Answer(typed=typed)) == 1


@pytest.mark.parametrize("typed", ["12.581", "-12.57", "1 2.57", "nan", "1e999", "1,2,57", "pi"])
def test_anything_else_is_a_wrong_number(typed):
    assert score(NUMERIC, Answer(typed=typed)) == 0


def test_long_numbers_are_compared_exactly():
    question = Question(Kind.NUMERIC, "", Text("?"), (Option(Text("-18446744073709551616"), 1),))
    assert score(question, Answer(typed="−18 446 744 073 709 551 616")) == 1
    assert score(question, Answer(typed="-18446744073709551615")) == 0


@pytest.mark.parametrize(
    ("pattern", "typed", "case_sensitive", "fitting"),
    [
        ("Ёлка", " елка ", False, True),
        ("Ёлка", "Елка", True, True),
        ("Ёлка", "ёлка", True, False),
        ("мой", "мои", False, False),
        ("for  loop", "FOR loop", False, True),
        ("don't", "don’t", False, True),
        ("цикл*", "циклом", False, True),
        (r"a\*b", "a*b", False, True),
        (r"a\*b", "a+b", False, False),
        ("a.c", "abc", False, False),
    ],
)
def test_short_texts(pattern, typed, case_sensitive, fitting):
    assert fits(pattern, typed, case_sensitive=case_sensitive) is fitting


@settings(derandomize=True, max_examples=200)
@given(st.text("ab*", max_size=6), st.text("ab", max_size=6))
def test_wildcards_agree_with_a_regular_expression(pattern, typed):
    expected = bool(re.fullmatch(pattern.replace("*", ".*"), typed))
    assert fits(pattern, typed, case_sensitive=True) is expected


@pytest.mark.parametrize("question", QUESTIONS)
def test_json_keeps_a_question(question):
    assert question_from_json(json.loads(json.dumps(question_to_json(question)))) == question


def test_what_is_asked_does_not_depend_on_the_key():
    blank = tuple(Option(option.text) for option in SINGLE.options)
    assert ask(SINGLE, 3) == ask(Question(Kind.SINGLE, "", SINGLE.text, blank), 3)
    sides = [option.match for option in reversed(MATCHING.options)]
    other = tuple(replace(o, match=side) for o, side in zip(MATCHING.options, sides, strict=True))
    assert ask(MATCHING, 3) == ask(replace(MATCHING, options=other), 3)


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_an_answer_follows_the_shuffled_screen(seed):
    asked = ask(MATCHING, seed)
    types = {"`42`": "int", "`4.2`": "float", "`'42'`": "str"}
    values = [str(asked.matches.index(types[left.source])) for left in asked.options]
    assert read_answer(MATCHING, seed, values) == Answer((0, 1, 2))
    assert form_values(MATCHING, seed, Answer((0, 1, 2))) == values
    place = str(ask(SINGLE, seed).options.index(Text("`4`")))
    assert read_answer(SINGLE, seed, [place, "x"]) == Answer((2,))
    assert form_values(SINGLE, seed, Answer((2,))) == [place]
