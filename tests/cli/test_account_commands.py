import json
from contextlib import closing
from datetime import UTC, datetime

from click.testing import CliRunner

from esop.cli import main
from esop.course.accounts import sign_in
from esop.course.database import Database


def test_an_account_is_added_promoted_and_reset(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["accounts", *words], env={"ESOP_HOME": str(tmp_path)})

    assert "One-time password: " in run("add", "Kim", "Ким Ольга", "--teacher").stdout
    run("make-admin", "kim")
    assert run("list", "ольга").stdout == "kim  Ким Ольга (administrator, teacher)\n"
    password = json.loads(run("reset", "kim", "--json").stdout)["password"]
    with closing(Database(tmp_path)) as db:
        assert sign_in(db, "kim", password, "", datetime.now(UTC), "my own secret")[0].is_admin
    for refused, cause in ((run("reset", "lee"), "Nobody has"), (run("add", "kim", "K"), "taken")):
        assert (refused.exit_code, cause in refused.stderr) == (2, True)
