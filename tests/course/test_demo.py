import shutil
from datetime import timedelta

import pytest
from classroom import NOON
from sqlmodel import func, select

from esop.contracts import InputError
from esop.course import demo
from esop.course.accounts import add_account, identify, sign_in
from esop.course.assignments import list_assignments
from esop.course.database import Database
from esop.course.demo import prepare_demo
from esop.course.features import Feature, migrate_all
from esop.course.tables import Account, CredentialKind, Job, Priority, Result, Submission
from esop.course.tables.gradebook import Checkpoint
from esop.course.tables.rejudges import Rejudge
from esop.course.tables.review import Appeal, Comment

NEXT_YEAR = NOON + timedelta(days=365)


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """One first start, with a plugin that fails and then one that adds an account."""

    def add_guest(db, course_id, teacher, now):
        with db.writing() as session:
            add_account(session, "guest", f"Guest of {teacher.login} in course {course_id}")

    db = Database(tmp_path_factory.mktemp("filled"))
    migrate_all(db)
    plugins = {"broken": Feature(demo=lambda *_: 1 / 0), "kind": Feature(demo=add_guest)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(demo, "features", lambda: plugins)
        first = prepare_demo(db, NOON)
    db.close()
    return db.path, first


@pytest.fixture
def db(filled, tmp_path):
    shutil.copy(filled[0], tmp_path)
    return Database(tmp_path)


def count(db, table, *conditions):
    with db.reading() as session:
        return session.exec(select(func.count()).select_from(table).where(*conditions)).one()


def test_the_class_is_in_mid_term(db):
    with db.reading() as session:
        assert set(session.exec(select(Submission.verdict))) == {"AC", "WA", "RE", "CE"}
        assert session.exec(select(Rejudge.stage)).all() == ["applied"]
        assert sorted(bool(each) for each in session.exec(select(Appeal.answer))) == [False, True]
    assert count(db, Submission) > 150
    assert count(db, Submission, Submission.received_at > NOON) == 0
    assert count(db, Checkpoint, Checkpoint.last_day < NOON.date()) == 5
    assert count(db, Result, Result.late) > 5
    assert count(db, Result, Result.mark > 0, Result.score > 0) > 25
    assert count(db, Comment, Comment.line > 0) > 25


def test_a_visitor_finds_the_sum_untouched_and_no_queue_ahead(db):
    assert count(db, Submission, Submission.assignment_id == 1) == 0
    assert count(db, Job, Job.priority == Priority.LIVE) == 0


def test_a_plugin_that_fails_does_not_stop_the_next(db):
    assert count(db, Account, Account.name == "Guest of teacher in course 1") == 1


def test_a_start_a_year_later_renews_secrets_and_deadlines_and_adds_nothing(db, filled):
    old, before = filled[1].students[0], count(db, Submission)
    new = prepare_demo(db, NEXT_YEAR).students[0]

    assert identify(db, old.token, CredentialKind.API_TOKEN, NEXT_YEAR) is None
    with pytest.raises(InputError):
        sign_in(db, old.login, old.password, "", NEXT_YEAR)
    student, _ = sign_in(db, new.login, new.password, "", NEXT_YEAR)
    first = list_assignments(db, student, NEXT_YEAR)[0]
    assert (first.id, first.problem, first.closed) == (1, "sum", False)
    assert count(db, Submission) == before


@pytest.mark.parametrize("renamed", [False, True])
def test_a_demo_that_real_people_have_joined_is_refused_and_left_alone(db, filled, renamed):
    with db.writing() as session:
        if renamed:
            session.get_one(Account, 2).name = "Ada Real"
        else:
            add_account(session, "ada", "Ada Real")
    with pytest.raises(InputError, match="Start it without --demo"):
        prepare_demo(db, NEXT_YEAR)
    assert identify(db, filled[1].teacher.token, CredentialKind.API_TOKEN, NOON).is_admin
