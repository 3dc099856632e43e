"""Make the pictures in this folder anew from the demo. Needs the dev extras and Chromium."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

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
PICTURES = {
    "assignment": "/assignments/1/from/1",
    "compile-error": "/submissions/1",
    "wrong-answer": "/submissions/2",
}


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "--demo") as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        student = server.greeting["students"][0]
        for name, source in (("sum.c", BROKEN), ("sum.py", WRONG)):
            submission = server.submit(student["token"], name, source)
            server.wait_until("done", student["token"], submission)
        page = browser.new_page(base_url=server.url, viewport={"width": 1200, "height": 760})
        page.goto("/")
        sign_in(page, student)
        for name, address in PICTURES.items():
            page.goto(address, wait_until="networkidle")
            page.screenshot(path=HERE / f"{name}.png")


if __name__ == "__main__":
    main()
