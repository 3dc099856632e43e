"""Make the pictures in this folder anew from the demo. Needs the dev extras and Chromium."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "tests"))
from browsing import launch_chromium, sign_in  # noqa: E402
from serving import Server  # noqa: E402

BROKEN = b"""#include <stdio.h>

int main(void) {
    int a, b;
    scanf("%d %d", &a, &b)
    printf("%d\\n", a + b);
    return 0;
}
"""
WRONG = b"a, b = map(int, input().split())\nprint(abs(a + b))\n"


def shoot(page: Page, name: str, address: str | None = None) -> None:
    if address:
        page.goto(address, wait_until="networkidle")
    page.screenshot(path=HERE / f"{name}.png")


def as_teacher(page: Page) -> None:
    shoot(page, "course", "/courses/1")
    shoot(page, "gradebook", "/courses/1/gradebook")
    shoot(page, "rejudge", "/rejudges/1")
    page.goto("/courses/1/submissions?assignment=5&only=AC")
    links = page.locator("a[href^='/submissions/']").all()
    for address in [link.get_attribute("href") or "" for link in links]:
        page.goto(address, wait_until="networkidle")
        if page.get_by_text("What are 97 and 122?").count():
            page.locator(".listing").first.evaluate(
                "e => scrollBy(0, e.getBoundingClientRect().top - 90)"
            )
            return shoot(page, "marking")
    raise LookupError("No submission has the comment.")


def as_student(page: Page, server: Server, token: str) -> None:
    shoot(page, "my-marks", "/courses/1/marks")
    broken, wrong = server.submit(token, "sum.c", BROKEN), server.submit(token, "sum.py", WRONG)
    for name, submission in (("compile-error", broken), ("wrong-answer", wrong)):
        server.wait_until("done", token, submission)
        shoot(page, name, f"/submissions/{submission}")
    shoot(page, "assignment", f"/assignments/1/from/{broken}")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "--demo") as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):

        def signed_in(account: dict[str, str]) -> Page:
            page = browser.new_page(base_url=server.url, viewport={"width": 1200, "height": 720})
            page.goto("/")
            sign_in(page, account)
            return page

        student = server.greeting["students"][0]
        as_teacher(signed_in(server.greeting["teacher"]))
        as_student(signed_in(student), server, student["token"])


if __name__ == "__main__":
    main()
