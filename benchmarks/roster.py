"""How long a roster of made-up names takes, through the pages: `python benchmarks/roster.py`."""

import random
import re
import tempfile
import time
from html import unescape
from pathlib import Path

from flask.testing import FlaskClient

from esop.course.database import Database
from esop.course.features import migrate_all
from esop.course.people.first_start import setup_key
from esop.web.app import create_app

SIZES = (30, 200, 2000)
STEPS = ("Preview", "Import", "Slips", "List", "Preview again")
GIVEN = ("Иван", "Пётр", "Олег", "Юрий", "Артём", "Лев", "Денис", "Максим", "Роман", "Антон")
SYLLABLES = ("ка", "ми", "ро", "ле", "ту", "са", "во", "ни", "жа", "бе")


def made_up_roster(size: int) -> str:
    pick = random.Random(size).choice
    surnames = ("".join(pick(SYLLABLES) for _ in range(3)).title() for _ in range(size))
    return "ФИО;Группа\n" + "\n".join(
        f"{surname}нов {pick(GIVEN)} {pick(GIVEN)}ович;ИВТ-{place // 25}"
        for place, surname in enumerate(surnames)
    )


def hidden_fields(page: str) -> dict[str, str]:
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page)
    return {name: unescape(value) for name, value in found}


def time_steps(client: FlaskClient, size: int, title: str) -> list[float]:
    token = hidden_fields(client.get("/courses/new").text)
    roster = client.post("/courses/new", data={**token, "title": title, "zone": "UTC"}).location
    people, seconds = roster.removesuffix("/roster"), []

    def timed(address: str, form: dict[str, str] | None = None) -> str:
        start = time.process_time()
        reply = client.post(address, data=form) if form else client.get(address)
        seconds.append(time.process_time() - start)
        assert reply.status_code < 400, reply.text
        return reply.text

    typed = {**token, "text": made_up_roster(size)}
    timed(f"{roster}/import", hidden_fields(timed(roster, typed)))
    assert timed(f"{people}/slips").count('class="slip"') == size
    timed(people)
    timed(roster, typed)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        db = Database(Path(home))
        migrate_all(db)
        client, link = create_app(Path(home)).test_client(), f"/setup?key={setup_key(db)}"
        passwords = dict.fromkeys(("new_password", "new_password_again"), "made-up secret")
        form = hidden_fields(client.get(link).text)
        client.post(link, data={**form, **passwords, "name": "Teacher", "login": "teacher"})
        time_steps(client, 5, "Warming up")
        print(f"| Students | {' | '.join(STEPS)} |\n|{'---:|' * (len(STEPS) + 1)}")
        for size in SIZES:
            cells = (f"{each * 1000:.0f} ms" for each in time_steps(client, size, str(size)))
            print(f"| {size} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
