import pytest
from classroom import NOON
from sqlmodel import select

from esop.contracts import InputError
from esop.course.people.directory import Selection, list_students
from esop.course.people.roster import Decision, Outcome, import_roster, preview_roster
from esop.course.people.roster_reading import read_roster
from esop.course.tables import Submission

EXCEL = (
    "Список студентов, осень;;;\r\n;;;\r\n№;ФИО;Логин;Номер зачётки\r\n"
    "1;Иванов Пётр Сергеевич;Ivanov.P;004512\r\n;;;\r\n2;Ким Ольга Львовна;KIM;004513\r\n"
)


def preview(room, text):
    entries = read_roster("roster.csv", text.encode("cp1251")).entries
    return entries, preview_roster(room.db, room.course, room.tom, entries)


def bring(room, text, **decided):
    entries, plan = preview(room, text)
    decision = Decision(plan.fingerprint, **decided)
    return import_roster(room.db, room.course, room.tom, entries, decision, "key", NOON)


def students(room):
    page = list_students(room.db, room.course, room.tom, Selection())
    return {each.login: (each.group, each.number) for each in page.items}


def test_c4_a_roster_from_excel_imported_twice_gives_each_person_once(room):
    preview(room, EXCEL)
    assert students(room).keys() == {"ann", "bob"}
    assert [bring(room, EXCEL), bring(room, EXCEL)] == [Outcome(added=2), Outcome()]
    assert students(room) == {
        "ann": ("", ""),
        "bob": ("", ""),
        "ivanov.p": ("", "004512"),
        "kim": ("", "004513"),
    }


def test_c4_namesakes_are_two_people_however_often_they_are_imported(room):
    names = "Иванов Пётр\nКим Ольга\nИванов Пётр"
    assert [bring(room, names), bring(room, names)] == [Outcome(added=3), Outcome()]
    assert students(room).keys() == {"ann", "bob", "ivanov.p", "ivanov.p2", "kim.o"}


def test_when_one_of_two_namesakes_is_gone_the_teacher_is_asked_which(room):
    bring(room, "Иванов Пётр\nИванов Пётр")
    later = "ФИО;Группа\nИванов Петр;Б-2"
    with pytest.raises(InputError, match="Say who this is"):
        bring(room, later)
    second = preview(room, later)[1].steps[0].choices[1]
    assert bring(room, later, answers={0: second.id}) == Outcome(changed=1)
    assert students(room)["ivanov.p2"] == ("Б-2", "")


def test_transfers_and_departures_keep_the_work(room):
    room.submit()
    bring(room, "Name,Group\nAnn,A\nBob,A")
    later = "Name,Group\nBob,B\nCy Young,A"
    assert [each.login for each in preview(room, later)[1].absent] == ["ann"]
    assert bring(room, later, leaving=[room.ann.id]) == Outcome(1, 1, 1)
    assert students(room) == {"bob": ("B", ""), "cy.y": ("A", "")}
    assert bring(room, "Name,Group\nAnn,A") == Outcome(changed=1)
    with room.db.reading() as session:
        assert session.exec(select(Submission.account_id)).all() == [room.ann.id]
    assert "ann" in students(room)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Eve Adams,olga,", "belongs to someone with another name"),
        ("Eve Adams,ann,", "belongs to Ann"),
        ("Eve Adams,cy,", "Row 2 has cy too"),
        ("Eve Adams,eve adams,", "no spaces"),
        ("Eve Adams,eve,1.23E+11", "Excel has rounded"),
        ("???? ????,eve,", "is no name"),
    ],
)
def test_one_bad_row_stops_the_whole_import(room, rows, cause):
    with pytest.raises(InputError, match=cause):
        bring(room, f"Name,Login,ID\nCy Young,cy,\n{rows}")
    assert students(room).keys() == {"ann", "bob"}


def test_a_preview_that_the_course_has_overtaken_is_not_imported(room):
    entries, plan = preview(room, "Cy Young\nDi Fox")
    bring(room, "Cy Young")
    with pytest.raises(InputError, match="has changed since"):
        import_roster(room.db, room.course, room.tom, entries, Decision(plan.fingerprint), "", NOON)
