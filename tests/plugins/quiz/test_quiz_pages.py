import html
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from classroom import NOON, form_fields
from quizzing import CAPITAL, ESSAY, KEYWORD, bank, cell, choice, set_quiz, take
from whole_term import count_rows, query

from esop.course.upkeep.copying import copy_course
from esop.course.upkeep.erasure import erase_student
from esop.plugins.quiz.bank.store import add_version
from esop.plugins.quiz.feature import FEATURE
from esop.plugins.quiz.questions.model import Kind, Option, Question, Text
from esop.plugins.quiz.setting.rules import Rules


def post(client, page, address=None, **fields):
    """Send a page's hidden fields back, with these."""
    found = re.findall(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"', page.text)
    hidden = {name: html.unescape(value) for name, value in found}
    typed = {
        name.replace("_", "-") if name[-1].isdigit() else name: v for name, v in fields.items()
    }
    return client.post(address or page.request.path, data=hidden | typed, follow_redirects=True)


def begin(client, quiz):
    return post(client, client.get(f"/assignments/{quiz}", follow_redirects=True))


def test_a_teacher_sets_a_quiz_and_a_student_without_scripts_takes_it(room):
    ids = bank(room, CAPITAL, KEYWORD, ESSAY)
    tom, ann = room.client(room.tom), room.client(room.ann)
    assert "/courses/1/quizzes/new" in tom.get("/courses/1").text
    new = tom.get("/courses/1/quizzes/new")
    typed = {"title": "Week 1", "points": "8", "question": ids, "review": "at_once"}
    refused = post(tom, new, **typed, minutes="soon")
    assert (refused.status_code, refused.text.count('" checked>')) == (400, 4)
    assert "Week 1" in refused.text
    for _ in range(2):
        assert post(tom, new, **typed, minutes="30").request.path == "/quizzes/2"
    terms = tom.get("/assignments/2/terms")
    assert 'name="languages"' not in terms.text
    assert "/quizzes/2/results" in terms.text
    assert tom.get("/assignments/2/variants").status_code == 404
    assert post(ann, ann.get("/"), "/assignments/2", source="print()").status_code == 404
    assert [each["id"] for each in room.api(room.ann).get("/api/v1/assignments").json["items"]] == [
        1
    ]

    old_tab = begin(ann, 2)
    assert 'value="break"' in post(ann, old_tab, a_1="0", a_2="break", a_3="<b>So</b>").text
    assert "Waiting to be marked" in post(ann, old_tab, a_2="", a_3="", hand_in="1").text
    pile = tom.get("/quizzes/2/essays")
    assert "&lt;b&gt;So" in pile.text
    assert "Good" in post(tom, pile, points_1_3="9", comment_1_3="Good").text
    assert "No answer waits" in post(tom, pile, points_1_3="1", comment_1_3="Good").text
    post(tom, pile, points_1_3="", comment_1_3="")  # a colleague's page, left as it came
    assert "6 / 8" in ann.get("/courses/1").text
    assert "/quiz-sittings/1" in ann.get("/assignments/2/students/2").text
    assert "Good" in ann.get("/quiz-sittings/1", follow_redirects=True).text


def test_what_a_student_is_sent_does_not_depend_on_the_key(room, monkeypatch):
    """Two quizzes differ only in their keys, feedback and names, so their bytes must be equal."""
    monkeypatch.setattr("esop.plugins.quiz.pages.taking.SystemRandom", lambda: Random(1))
    ann = room.client(room.ann)

    def sent(n):
        secret = Text(f"secret{'!' * n}")
        options = (Option(Text("x"), n, secret), Option(Text("y"), 1 - n, secret))
        pairs = tuple(Option(Text(a), match=b) for a, b in zip("xy", ("uv", "vu")[n], strict=True))
        questions = [
            Question(kind, secret.source, Text("Q"), those, feedback=secret, guidance=secret)
            for kind, those in (
                *((Kind.SINGLE, options), (Kind.MULTIPLE, options), (Kind.MATCHING, pairs)),
                *((Kind.SHORT, (Option(secret, 1),)), (Kind.ESSAY, ())),
                (Kind.NUMERIC, (Option(Text("9" * (n + 1)), 1),)),
            )
        ]
        quiz = set_quiz(room, questions, Rules())
        paper = begin(ann, quiz)
        address = paper.request.path.replace("answers", "saves")
        saved = post(
            ann, paper, address, **{f"{f}_{p}": "1" for f in ("a", "at") for p in "123456"}
        )
        pages = [paper, saved, ann.get(paper.request.path)]
        assert "secret" not in post(ann, paper, hand_in="1").text
        assert saved.json["revision"] == 1
        text = "".join(page.text for page in pages)
        # The addresses, times and tokens differ; the places and values of options may not.
        text = re.sub(
            r'name="csrf_token" value=".*"|data-n\w+="[^"]*"|"now":\d+|<time.*</time>', "", text
        )
        return re.sub(r"(attempts|assignments)(/|%2F)\d+", "", text)

    first = sent(0)
    assert "secret" not in first
    assert first == sent(1)


def test_options_are_shuffled_for_each_attempt_by_default(room):
    quiz = set_quiz(room, [choice("Letter", *"abcdefghijklmnop")], Rules())
    pages = (begin(room.client(who), quiz).text for who in (room.ann, room.bob))
    orders = {"".join(re.findall(r"<p>(\w)</p>", page)) for page in pages}
    assert len(orders - {"abcdefghijklmnop", ""}) == 2


def test_the_course_keeps_a_quiz_s_marks_in_step_while_the_plugin_is_absent(room):
    quiz = set_quiz(room)
    take(room, quiz, "0")
    room.app.extensions["assignment_pages"].clear()
    tom = room.client(room.tom)
    assert "needs the plugin quiz" in tom.get(f"/assignments/{quiz}").text
    assert "Attempt 1" in tom.get(f"/assignments/{quiz}/students/{room.ann.id}").text
    post(tom, tom.get(f"/assignments/{quiz}/terms"), title="Basics", points="50")
    assert cell(room, quiz).score == 25


def test_a_quiz_is_copied_without_its_attempts_and_erasure_and_deletion_leave_none(room):
    bank(room, replace(CAPITAL, category="A"))
    quiz = set_quiz(room, (KEYWORD,), draws=[("A", "1")])
    for who in (room.ann, room.bob):
        take(room, quiz, f"by {who.login}", who=who)
    tom = room.client(room.tom)
    assert "by ann" in tom.get(f"/courses/1/students/{room.ann.id}/plugins.json").text
    copy_course(room.db, room.course, room.tom, "Next", timedelta(days=7), NOON)
    assert query(room, "SELECT quiz_id, question_id, category FROM quiz_item WHERE id > 2") == [
        (4, 4, ""),
        (4, None, "A"),
    ]
    erase_student(room.db, room.course, room.ann.id, room.tom, "ann")
    tables = ("sitting", "quiz_attempt", "quiz_slot")
    assert [*count_rows(room, tables).values()] == [1, 1, 2]
    tom.post(f"/assignments/{quiz}/delete", data=form_fields(tom.get("/")))
    assert [*count_rows(room, tables).values()] == [0, 0, 0]


def test_the_teacher_edits_the_list_and_regrades_through_the_pages(room):
    quiz = set_quiz(room)
    take(room, quiz, "1", "break")
    tom = room.client(room.tom)
    page = tom.get(f"/quizzes/{quiz}/questions")
    assert 'value="heavy"' in post(tom, page, weight_1="heavy").text
    post(tom, page, weight_1="1", up="2")
    post(tom, page, add="1", question=bank(room, ESSAY))
    assert query(room, "SELECT id FROM quiz_item ORDER BY position") == [(2,), (1,), (3,)]
    with room.db.writing() as session:
        add_version(session, 1, choice("Capital", "Paris", "Lyon", "Nice", right=1), NOON)
    preview = tom.get(f"/quizzes/{quiz}/regrade")
    assert "Students who gain: 1." in preview.text
    assert cell(room, quiz).score == 5
    post(tom, preview, key=re.findall(r'type="hidden" name="key" value="(\d+)"', preview.text))
    assert cell(room, quiz).score == 10


def test_the_demo_has_a_taken_quiz_with_essays_to_mark_and_an_open_one(room):
    FEATURE.demo(room.db, room.course, room.tom, datetime.now(UTC))
    taken = query(room, "SELECT assignment_id, count(*) FROM sitting GROUP BY 1")
    assert taken == [(2, 2), (4, 2)]  # the second is a test on paper
    ann = room.client(room.ann)
    assert "Question 8" in ann.get("/quiz-attempts/1").text
    assert "Question 5" in begin(ann, 3).text
