"""Passports going up and down through the API."""

from io import BytesIO

from classroom import RIGHT, SUM

from esop.passport.archives import read_archive, write_archive

PROBLEMS = "/api/v1/problems"


def attached(content):
    return {"file": (BytesIO(content), "problems.zip")}


def zipped(passport):
    files = {"passport.toml": passport.encode(), "solutions/accepted/a.py": RIGHT.encode()}
    return attached(write_archive(files))


def test_a_zip_is_uploaded_checked_revised_and_downloaded(room, judge):
    tom = room.api(room.tom)
    made = tom.post(PROBLEMS, data=zipped('tags = ["easy"]\n' + SUM))
    assert (made.status_code, made.json["items"]) == (
        201,
        [{"id": 2, "version": 1, "changed": True}],
    )
    room.judge_all(judge)
    problem = tom.get(f"{PROBLEMS}/2").json
    assert (problem["tags"], problem["points"], problem["test_count"]) == (["easy"], 100, 2)
    assert [each["verdict"] for each in problem["solutions"]] == ["AC"]
    assert [each["id"] for each in tom.get(f"{PROBLEMS}?tag=easy").json["items"]] == [2]
    assert tom.get(f"{PROBLEMS}?page=2").json == {"items": [], "next": None}

    address = f"{PROBLEMS}/2/zip"
    first = tom.get(address).data
    assert tom.put(address, data=attached(first)).json["changed"] is False
    assert tom.put(address, data=zipped(SUM.replace("Sum", "Total"))).json["version"] == 2
    assert b"Total" in read_archive(tom.get(address).data)["passport.toml"]
    assert read_archive(tom.get(f"{address}?version=1").data) == read_archive(first)


def test_c9_a_bad_zip_or_a_stranger_s_stores_nothing(room):
    tom = room.api(room.tom)
    assert tom.post(PROBLEMS, data=attached(b"not a zip")).status_code == 400
    assert "title" in tom.post(PROBLEMS, data=zipped('code = "x"')).json["message"]
    assert room.api(room.ann).post(PROBLEMS, data=zipped(SUM)).status_code == 404
    assert room.api(room.olga).put(f"{PROBLEMS}/1/zip", data=zipped(SUM)).status_code == 404
    assert len(tom.get(PROBLEMS).json["items"]) == tom.get(f"{PROBLEMS}/1").json["version"] == 1
