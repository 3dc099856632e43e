import re
from dataclasses import replace
from io import BytesIO

import pytest
from classroom import NOON, form_fields

from esop.plugins.quiz.bank import store
from esop.plugins.quiz.bank.demo import QUESTIONS, add_demo_questions
from esop.plugins.quiz.bank.drafts import draft_of, question_of
from esop.plugins.quiz.questions.checking import accept
from esop.plugins.quiz.questions.model import Option, Text

BANK = "/courses/1/questions"
TYPED = {
    "kind": "multiple",
    "format": "markdown",
    "text": "Какие числа чётные?",
    "rows": 4,
    "0-text": "2",
    "1-text": "3",
    "3-text": "4",
    "right": ["0", "3"],
    "points": "1,5",
    "action": "save",
}


class Teacher:
    def __init__(self, room):
        self.room, self.client = room, room.client(room.tom)
        self.token = form_fields(self.client.get(BANK))["csrf_token"]

    def post(self, address, fields):
        data = {"csrf_token": self.token, **fields}
        return self.client.post(address, data=data, follow_redirects=True)

    def held(self):
        with self.room.db.reading() as session:
            return store.newest_where(session, store.in_bank(1))


@pytest.fixture
def tom(room):
    return Teacher(room)


ODD = replace(QUESTIONS[0], options=tuple(Option(Text("a"), share) for share in (0.5, 1, 1, -1)))


@pytest.mark.parametrize("question", [*QUESTIONS, ODD])
def test_opening_and_saving_changes_nothing(question):
    assert accept(question_of(draft_of(question))) == question


def test_writing_a_question_and_two_teachers_saving_it(tom):
    refused = tom.post(f"{BANK}/new", TYPED | {"right": []})
    assert (refused.status_code, "Какие числа чётные?" in refused.text) == (400, True)
    tom.post(f"{BANK}/new", TYPED)
    (first,) = tom.held()
    assert [option.share for option in first.question.options] == [0.5, -1, 0.5]
    assert (first.question.name, first.question.points) == ("Какие числа чётные?", 1.5)

    address = f"{BANK}/{first.question_id}"
    saved = tom.post(f"{address}?next={BANK}/import", TYPED | {"version": 1})
    assert saved.request.path == f"{BANK}/import"
    assert tom.held()[0].number == 1
    tom.post(address, TYPED | {"version": 1, "text": "Theirs"})
    late = tom.post(address, TYPED | {"version": 1, "text": "Mine"})
    assert (late.status_code, "Theirs" in late.text, "Mine" in late.text) == (409, True, True)
    tom.post(address, TYPED | {"version": form_fields(late)["version"], "text": "Mine"})
    assert (tom.held()[0].number, tom.held()[0].question.text.source) == (3, "Mine")


def test_a_picture_reaches_the_class_and_the_export(tom, room):
    script = tom.post(f"{BANK}/new", TYPED | {"picture": (BytesIO(b"<svg/>"), "a.png")})
    assert (script.status_code, tom.held()) == (400, [])
    tom.post(f"{BANK}/new", TYPED | {"picture": (BytesIO(b"GIF89a"), "схема 1.gif")})
    (address,) = re.findall(r'src="([^"]*/pictures/\w+)"', tom.client.get(f"{BANK}/1").text)
    assert room.client(room.ann).get(address).data == b"GIF89a"

    exported, before = tom.client.get(f"{BANK}/export?download=1").data, tom.held()
    assert "GIFT cannot hold pictures" in tom.client.get(f"{BANK}/export?format=gift").text
    tom.post(BANK, {"action": "delete", "id": 1})
    preview = tom.post(f"{BANK}/import", {"file": (BytesIO(exported), "a.xml")})
    assert "data:image/gif;base64," in preview.text
    tom.post(preview.request.path, {})
    assert tom.held()[0].question == before[0].question


def test_an_import_waits_for_its_confirmation_and_adds_nothing_twice(tom):
    gift = "$CATEGORY: B\n\n" + "".join(f"Q{n} {{T}}\n\n" for n in range(60)) + "<b>Bad {#x}"
    preview = tom.post(f"{BANK}/import", {"pasted": gift})
    assert "&lt;b&gt;Bad" in preview.text
    assert tom.held() == []
    tom.post(preview.request.path, {"category": "A"})
    assert "already imported" in tom.post(preview.request.path, {}).text
    tom.post(tom.post(f"{BANK}/import", {"pasted": gift + "\n\nNew {F}"}).request.path, {})
    assert [each.question.category for each in tom.held()] == ["A/B"] * 60 + ["B"]
    assert tom.client.get(f"{BANK}?page=2").text.count('name="id"') == 11
    refused = tom.post(f"{BANK}/import", {"pasted": "Just words"})
    assert (refused.status_code, "Just words" in refused.text) == (400, True)


def test_finding_moving_deleting_and_restoring(tom, room):
    def found(query):
        return re.findall(r'name="id" value="(\d+)"', tom.client.get(f"{BANK}?{query}").text)

    with room.db.writing() as session:
        add_demo_questions(session, 1, NOON)
        add_demo_questions(session, 2, NOON)
    tom.post(f"{BANK}/new", TYPED)
    assert found("search=ЧЕТНЫЕ+какие") == ["17"]
    assert found("search=%25") == []
    assert found("category=Loops&kind=short") == ["6"]
    tom.post(f"{BANK}?category=Basics", {"action": "move", "all": "on", "to": " Old / Week 1"})
    assert found("category=Old/Week 1") == ["4", "3", "2", "1"]
    assert "deleted: 1." in tom.post(BANK, {"action": "delete", "id": [2, 9]}).text
    assert (found("category=Old"), found("deleted=1")) == (["4", "3", "1"], ["2"])
    tom.post(f"{BANK}?deleted=1", {"action": "restore", "id": 2})
    assert found("deleted=1") == []
