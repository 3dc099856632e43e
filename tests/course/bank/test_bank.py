import pytest
from classroom import NOON, RIGHT, SUM
from editing import newest, problem_of, send

from esop.contracts import InputError
from esop.course.bank.comparing import compare_versions
from esop.course.bank.drafts import Origin
from esop.course.bank.entries import Upload
from esop.course.bank.listing import list_problems
from esop.course.bank.overview import read_problem
from esop.course.bank.transfer import add_starters, download_problem, upload_problems
from esop.course.bank.versions import delete_problem, list_versions, restore_version
from esop.course.errors import NotFound
from esop.course.tables import Role
from esop.passport.archives import write_archive


def write(room, title, tags="", **files):
    return send(room, {"title": title, "tags": tags, "pasted": "1\n1"}, **files).saved.problem_id


def titles(room, viewer=None, **search):
    found = list_problems(room.db, viewer or room.tom, **search).found
    return [problem.title for problem in found.items]


def upload(room, content, **more):
    return upload_problems(room.db, Upload("a.zip", content), room.tom, NOON, wake=tuple, **more)


def test_the_bank_is_searched_by_words_and_tags(room):
    write(room, "Ёлочка", "циклы, week 1")
    write(room, "Maze", "week 10")
    assert titles(room) == ["Maze", "Ёлочка", "Sum"]
    assert titles(room, search="елочка ЦИКЛ") == titles(room, tag="week 1") == ["Ёлочка"]
    assert titles(room, search="%") == []


def test_a_problem_is_for_its_author_and_the_teachers_who_issue_it(room):
    private = write(room, "Private")
    tina = room.add_person("tina", room.course, Role.TEACHER)
    ada = room.add_person("ada", room.course, Role.ASSISTANT)
    assert [titles(room, each) for each in (tina, ada, room.olga, room.ann)] == [
        ["Sum"],
        [],
        [],
        [],
    ]
    with pytest.raises(NotFound):
        download_problem(room.db, private, tina)


def test_the_starters_are_added_once_and_each_passes_through_the_editor_unchanged(room):
    assert [add_starters(room.db, room.tom, NOON) for _ in range(2)] == [11, 0]  # Tom has `sum`
    for problem in list_problems(room.db, room.tom).found.items:
        assert not send(room, origin=Origin(problem_id=problem.id)).saved.changed, problem.code


def test_versions_are_compared_and_restored(room):
    problem = problem_of(room, room.sum)
    first = newest(room, problem)
    fields = {"points": "10", "test.1.name": "2", "test.1.output": "5", "statement": "New."}
    send(room, fields, Origin(problem_id=problem))
    changes = compare_versions(room.db, problem, room.tom, 1, 2)
    assert changes.settings == [("points", "100", "10")]
    assert [row.text for row in changes.statement.rows] == ["Print $a + b$.", "New."]
    [file] = changes.files
    assert (file.path, [row.text for row in file.diff.rows]) == ("tests/2.out", ["730041", "5"])

    restore_version(room.db, problem, 1, room.tom, NOON, wake=tuple)
    assert newest(room, problem) == first
    history = list_versions(room.db, problem, room.tom).items
    assert [(entry.number, entry.points) for entry in history] == [(3, 100), (2, 10), (1, 100)]


def test_a_downloaded_zip_uploads_as_the_same_problem(room):
    problem = write(room, "Эхо", "easy", solutions={"a.py": RIGHT.encode()})
    _, content = download_problem(room.db, problem, room.tom)
    assert newest(room, upload(room, content)[0].problem_id) == newest(room, problem)
    assert not upload(room, content, problem_id=problem)[0].changed


def test_a_zip_of_several_problems_is_taken_whole_or_not_at_all(room):
    files = {"set/a/passport.toml": SUM.encode(), "set/b/passport.toml": b'title = "B"'}
    with pytest.raises(InputError, match=r"set/b/passport\.toml: There is no test"):
        upload(room, write_archive(files))
    assert titles(room) == ["Sum"]
    upload(room, write_archive(files | {"set/b/tests/1.in": b"", "set/b/tests/1.out": b""}))
    assert titles(room) == ["B", "Sum", "Sum"]


def test_only_an_unused_problem_is_deleted_and_its_ids_never_come_back(room):
    with pytest.raises(InputError, match="so it stays"):
        delete_problem(room.db, problem_of(room, room.sum), room.tom)
    unused = write(room, "Unused", solutions={"a.py": RIGHT.encode()})
    delete_problem(room.db, unused, room.tom)
    write(room, "Next")
    with pytest.raises(NotFound):
        read_problem(room.db, unused, room.tom)


def test_work_on_a_problem_that_was_deleted_meanwhile_is_saved_as_a_new_one(room):
    problem = write(room, "Old")
    draft = send(room, {"title": "Mine"}, Origin(problem_id=problem), action="").draft_id
    delete_problem(room.db, problem, room.tom)
    assert newest(room, send(room, origin=Origin(draft)).saved.problem_id).title == "Mine"
