import os
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import pytest
from classroom import RIGHT, SUM, Classroom
from flask.testing import FlaskClient
from serving import Server
from werkzeug.datastructures import FileStorage
from werkzeug.test import TestResponse

from esop.judge import Judge

SUBMIT = "/api/v1/assignments/1/submissions"


def upload(api: FlaskClient, name: str = "a.py", **fields: str) -> TestResponse:
    return api.post(SUBMIT, data={"file": (BytesIO(RIGHT.encode()), name), **fields})


def test_assignments_are_listed_with_their_deadlines(room: Classroom) -> None:
    room.assign(SUM, deadline=datetime(2100, 1, 2, 3, tzinfo=UTC))
    items = room.api(room.ann).get("/api/v1/assignments").json["items"]
    assert [[item[name] for name in ("id", "problem", "title", "deadline")] for item in items] == [
        [1, "sum", "Sum", None],
        [2, "sum", "Sum", "2100-01-02T03:00:00Z"],
    ]


def test_a_submission_is_queued_and_then_done(room: Classroom, judge: Judge) -> None:
    api = room.api(room.ann)
    receipt = upload(api, "solution.txt", language="python")
    assert (receipt.status_code, receipt.json) == (202, {"id": 1, "status": "queued"})
    waiting = {"status": "queued", "verdict": None, "score": None, "max_score": 100, "tests": []}
    assert api.get(receipt.location).json.items() >= waiting.items()

    room.judge_all(judge)
    state = api.get("/api/v1/submissions/1").json
    assert (state["status"], state["verdict"], state["score"]) == ("done", "AC", 100)
    assert [(test["name"], test["verdict"]) for test in state["tests"]] == [
        ("1", "AC"),
        ("2", "AC"),
    ]


def test_past_the_rate_limit_the_reply_says_when_to_retry(room: Classroom) -> None:
    api = room.api(room.ann)
    assert {upload(api).status_code for _ in range(30)} == {202}
    refused = upload(api)
    assert refused.status_code == 429
    assert 1 <= int(refused.headers["Retry-After"]) <= 10
    assert "Too many" in refused.json["message"]


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YW5uOmFubg==", "Bearer é"])
def test_neither_a_bad_token_nor_a_cookie_opens_the_api(room: Classroom, header: str) -> None:
    reply = room.client(room.ann).get("/api/v1/assignments", headers={"Authorization": header})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert "token" in reply.json["message"]


def test_every_error_is_json_with_a_message(room: Classroom) -> None:
    api = room.api(room.ann)
    replies = [
        api.post(SUBMIT),
        api.post(SUBMIT, data={"file": "not a file"}),
        api.post(SUBMIT, json={"file": RIGHT}),
        upload(api, language="cobol"),
        api.get("/api/v1/nothing"),
        api.get("/api/v1/submissions/99999999999999999999"),
        api.delete("/api/v1/assignments"),
    ]
    assert [reply.status_code for reply in replies] == [400, 400, 400, 400, 404, 404, 405]
    assert all(reply.json["message"] for reply in replies)
    assert "field named file" in replies[0].json["message"]


def test_a_language_without_its_toolchain_is_refused_at_the_door(
    room: Classroom, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("PATH", os.fspath(tmp_path_factory.mktemp("no-tools")))
    with Server(room.home) as server:
        file = FileStorage(BytesIO(b"begin end."), "a.pas")
        status, reply = server.call(SUBMIT, room.token(room.ann), file)
    assert status == 400
    assert "a.pas: The language pascal is not installed on this server" in reply["message"]


def test_health_needs_no_token_and_the_docs_name_every_call(room: Classroom) -> None:
    client = room.app.test_client()
    assert client.get("/healthz").json == {"ok": True}
    paths = client.get("/api/v1/openapi.json").json["paths"]
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text()
    calls = [f"`{verb.upper()} {path[len('/api/v1') :]}`" for path in paths for verb in paths[path]]
    assert "`GET /assignments`" in calls
    assert [call for call in calls if call not in manual] == []
