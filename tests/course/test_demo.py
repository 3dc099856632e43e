from datetime import timedelta
from pathlib import Path

import pytest
from classroom import NOON

from esop.contracts import InputError
from esop.course.accounts import identify, sign_in
from esop.course.assignments import list_assignments
from esop.course.database import Database
from esop.course.demo import prepare_demo
from esop.course.tables import CredentialKind


def test_a_second_start_renews_secrets_and_deadlines_and_adds_nothing(tmp_path: Path) -> None:
    db, next_year = Database(tmp_path), NOON + timedelta(days=365)
    db.migrate()
    old = prepare_demo(db, NOON).students[0]
    new = prepare_demo(db, next_year).students[0]

    assert identify(db, old.token, CredentialKind.API_TOKEN, next_year) is None
    with pytest.raises(InputError):
        sign_in(db, old.login, old.password, "", next_year)
    student, _ = sign_in(db, new.login, new.password, "", next_year)
    assignments = list_assignments(db, student, next_year)
    assert (len(assignments), assignments[0].problem) == (12, "sum")
    assert not any(assignment.closed for assignment in assignments)
