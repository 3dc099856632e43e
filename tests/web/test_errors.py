from classroom import RIGHT, Classroom, form_fields
from sqlalchemy import event


def test_a_submission_that_cannot_be_stored_is_refused_and_its_code_handed_back(
    room: Classroom,
) -> None:
    client = room.client(room.ann)
    fields = form_fields(client.get("/assignments/1"))
    engine = room.app.extensions["database"].engine
    # SQLite then reports "database or disk is full" as soon as the file has to grow.
    event.listen(engine, "begin", lambda c: c.exec_driver_sql("PRAGMA max_page_count = 1"))

    source = RIGHT + "#" * 100_000
    page = client.post("/assignments/1", data={**fields, "language": "python", "source": source})
    assert page.status_code == 503
    assert source in page.text
    assert client.get("/submissions/1").status_code == 404
