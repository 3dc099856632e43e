from datetime import timedelta

import pytest
from classroom import NOON, Classroom
from hypothesis import given
from hypothesis import strategies as st
from sqlmodel import select

from esop.contracts import InputError
from esop.course.errors import Closed, NotFound
from esop.course.materials import pages
from esop.course.materials.attachments import UPLOAD_BYTES, Upload, plain_name
from esop.course.materials.pages import Writing
from esop.course.materials.texts import Overtaken
from esop.course.tables import Blob, Course, Role

SECOND = timedelta(seconds=1)


def add(room: Classroom, title: str, *uploads: Upload, **writing) -> int:
    return pages.add_page(room.db, room.course, room.tom, Writing(title, **writing), uploads)


def read(room: Classroom, page: int, viewer=None, now=NOON) -> pages.Reading:
    return pages.read_page(room.db, room.course, page, viewer or room.tom, now)


def titles(room: Classroom, viewer, now=NOON) -> list[str]:
    return [entry.title for entry in pages.list_pages(room.db, room.course, viewer, now)]


def stored(room: Classroom) -> set[bytes]:
    with room.db.reading() as session:
        return set(session.exec(select(Blob.content)))


def test_a_student_sees_a_page_from_its_release_time_and_never_a_draft(room: Classroom) -> None:
    add(room, "Open")
    add(room, "Later", release_at=NOON)
    add(room, "Draft", draft=True, release_at=NOON)
    assert titles(room, room.ann, NOON - SECOND) == ["Open"]
    assert titles(room, room.ann, NOON) == ["Open", "Later"]
    assert titles(room, room.tom, NOON - SECOND) == ["Open", "Later", "Draft"]


@pytest.mark.parametrize("hidden", [{"draft": True}, {"release_at": NOON + SECOND}])
def test_c9_a_hidden_page_its_files_and_its_title_are_closed_to_a_student(room, hidden) -> None:
    first, page = add(room, "Open"), add(room, "Exam", Upload("exam.pdf", b"%PDF"), **hidden)
    file = read(room, page).attachments[0].id
    with pytest.raises(NotFound):
        read(room, page, room.ann)
    with pytest.raises(NotFound):
        pages.open_attachment(room.db, room.course, file, room.ann, NOON)
    assert read(room, first, room.ann).next is None


def test_c9_a_page_is_not_reached_through_another_course(room: Classroom) -> None:
    page = add(room, "Loops", Upload("a.txt", b"a"))
    file, olgas = read(room, page).attachments[0].id, room.course + 1
    for attempt in (
        lambda: pages.read_page(room.db, olgas, page, room.olga, NOON),
        lambda: pages.open_attachment(room.db, olgas, file, room.olga, NOON),
        lambda: pages.save_page(room.db, olgas, page, room.olga, Writing("Mine"), 1),
        lambda: pages.delete_page(room.db, olgas, page, room.olga),
    ):
        with pytest.raises(NotFound):
            attempt()


def test_only_a_teacher_of_a_live_course_writes(room: Classroom) -> None:
    ada = room.add_person("ada", room.course, Role.ASSISTANT)
    with pytest.raises(NotFound):
        pages.add_page(room.db, room.course, ada, Writing("Loops"))
    with room.db.writing() as session:
        session.get_one(Course, room.course).archived = True
    with pytest.raises(Closed):
        add(room, "Loops")


def test_moving_puts_a_page_at_a_place_so_a_double_click_moves_it_once(room: Classroom) -> None:
    first, _, last = (add(room, title) for title in "ABC")
    for _ in range(2):
        pages.move_page(room.db, room.course, last, room.tom, 1)
    assert titles(room, room.tom) == ["A", "C", "B"]
    pages.move_page(room.db, room.course, first, room.tom, 10**30)
    assert titles(room, room.tom) == ["C", "B", "A"]


def test_a_double_click_adds_and_saves_a_page_once(room: Classroom) -> None:
    page = add(room, "Loops", Upload("a.txt", b"a"))
    assert add(room, "Loops", Upload("a.txt", b"a")) == page
    for _ in range(2):
        changes = Writing("Loops", "New"), 1, [Upload("b.txt", b"b")], ["a.txt"]
        pages.save_page(room.db, room.course, page, room.tom, *changes)
    saved = read(room, page)
    assert (saved.revision, [file.name for file in saved.attachments]) == (2, ["b.txt"])


def test_c8_a_stale_save_changes_neither_the_text_nor_the_files(room: Classroom) -> None:
    page = add(room, "Loops", Upload("a.txt", b"kept"))
    pages.save_page(room.db, room.course, page, room.tom, Writing("Loops", "First"), 1)
    with pytest.raises(Overtaken):
        stale = Writing("Loops", "Second"), 1, [Upload("a.txt", b"stale")]
        pages.save_page(room.db, room.course, page, room.tom, *stale)
    assert read(room, page).writing.text == "First"
    assert stored(room) & {b"kept", b"stale"} == {b"kept"}


def test_a_files_content_goes_with_its_last_use(room: Classroom) -> None:
    one = add(room, "One", Upload("a.txt", b"shared"), Upload("b.txt", b"old"))
    two = add(room, "Two", Upload("c.txt", b"shared"))
    pages.save_page(
        room.db, room.course, one, room.tom, Writing("One"), 1, [Upload("b.txt", b"new")]
    )
    assert stored(room) & {b"shared", b"old", b"new"} == {b"shared", b"new"}
    pages.delete_page(room.db, room.course, one, room.tom)
    assert stored(room) & {b"shared", b"new"} == {b"shared"}
    pages.delete_page(room.db, room.course, two, room.tom)
    assert b"shared" not in stored(room)


@pytest.mark.parametrize(
    ("uploads", "message"),
    [
        (lambda: [Upload("a.txt", b"")], "a.txt: This file is empty"),
        (lambda: [Upload("a.txt", b"1"), Upload("b\\a.txt", b"2")], "a.txt: Two of the files"),
        (lambda: [Upload(f"{n}.txt", b"1") for n in range(51)], "50 files at most"),
        (lambda: [Upload("a.zip", bytes(UPLOAD_BYTES + 1))], "50 MiB"),
    ],
)
def test_refused_files_leave_no_page(room: Classroom, uploads, message: str) -> None:
    with pytest.raises(InputError, match=message):
        add(room, "Loops", *uploads())
    assert titles(room, room.tom) == []


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("C:\\Users\\Том\\Лекция 1.docx", "Лекция 1.docx"),
        ("../../notes.txt", "notes.txt"),
        ("мои\u0306.png", "мой.png"),
        ('a"b\r\n.txt', "a_b  .txt"),
        ("photo\u202egnp.exe", "photognp.exe"),
        ("я" * 200 + ".pdf", "я" * 116 + ".pdf"),
        ("..", "file"),
    ],
)
def test_a_files_name_is_made_plain(sent: str, kept: str) -> None:
    assert plain_name(sent) == kept


@given(st.text(max_size=200))
def test_any_name_becomes_one_that_a_header_and_a_folder_can_hold(sent: str) -> None:
    name = plain_name(sent)
    assert 0 < len(name) <= 120
    assert name.isprintable()
    assert name.strip(".")
    assert not set(name) & set('/\\<>:"|?*')
