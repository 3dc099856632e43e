"""Import, list and export made-up questions through the pages: python benchmarks/questions.py"""

import tempfile
import time
from io import BytesIO
from pathlib import Path

from werkzeug.security import generate_password_hash
from werkzeug.test import TestResponse

from esop.course.accounts import add_account, set_password
from esop.course.courses import add_course, enrol
from esop.course.database import Database
from esop.course.features import migrate_all
from esop.course.tables import Role
from esop.web.app import create_app

BANK = "/courses/1/questions"
SHAPES = (
    "{\n=верно # Так и есть.\n~неверно # Перечитайте лекцию.\n~иногда\n~никогда\n}",
    "{#3,14:0,01}",
    "{=цикл =%50%цикл*}",
    "{=int -> целое =str -> строка =bool -> логическое}",
)
STEPS = ("Upload and preview", "Confirm", "List", "Search", "Export XML", "Export GIFT")


def measure(count: int, home: Path) -> list[float]:
    """CPU seconds of each step."""
    db = Database(home)
    migrate_all(db)
    with db.writing() as session:
        teacher = add_account(session, "tom", "Tom")
        set_password(session, teacher.id, generate_password_hash("a long password"))
        enrol(session, add_course(session, "Course"), teacher, Role.TEACHER)
    app = create_app(home)
    app.config["WTF_CSRF_ENABLED"] = False
    client = app.test_client()
    client.post("/sign-in", data={"login": "tom", "password": "a long password"})
    gift = "\n\n".join(
        f"::Вопрос {n}::Что выведет программа номер {n}, если ввести два числа? {SHAPES[n % 4]}"
        for n in range(count)
    ).encode("cp1251")
    times = []

    def timed(method: str, address: str, **data: object) -> TestResponse:
        start = time.process_time()
        reply = client.open(address, method=method, data=data, follow_redirects=True)
        times.append(time.process_time() - start)
        assert reply.status_code == 200
        return reply

    timed("POST", f"{BANK}/import", pasted="Warm? {T}"), timed("GET", BANK)  # compile templates
    times.clear()
    preview = timed("POST", f"{BANK}/import", file=(BytesIO(gift), "questions.txt"))
    assert f"imported: {count}." in timed("POST", preview.request.path).text
    for query in ("", "?search=номер+77", "/export?download=1", "/export?download=1&format=gift"):
        timed("GET", BANK + query)
    return times


if __name__ == "__main__":
    print("| Questions |", " | ".join(STEPS), "|\n" + "|---" * (len(STEPS) + 1) + "|")
    for count in (100, 5000):
        with tempfile.TemporaryDirectory() as folder:
            times = measure(count, Path(folder))
        print(f"| {count} |", " | ".join(f"{each * 1000:.0f} ms" for each in times), "|")
