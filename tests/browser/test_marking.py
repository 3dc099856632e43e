"""A teacher marks by keyboard, and the student replies and appeals."""

from browsing import sign_in
from playwright.sync_api import expect


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_submission_is_commented_on_marked_and_appealed(page, server):
    teacher, students = server.greeting["teacher"], server.greeting["students"]
    server.submit(students[0]["token"], "a.py", b"import sys\nprint(2)\n")
    submission = server.submit(students[0]["token"], "a.py", b"import sys\nprint(3)\n")
    last = server.submit(students[1]["token"], "a.py", b"print(3)\n")
    for each in (submission, last):
        server.wait_until("done", teacher["token"], each)

    def open_as(account):
        page.context.clear_cookies()
        page.goto(f"/submissions/{submission}")
        sign_in(page, account)

    open_as(teacher)
    page.press("#changes summary", "Enter")
    expect(page.locator(".diff ins .ace_numeric")).to_have_text("3")
    page.locator(".revealed summary").first.press("Enter")
    expect(page.locator(".revealed").first).to_contain_text("Students do not see this.")
    page.focus("#commentable")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.keyboard.insert_text("Read the input")
    press(page, "Control+Enter")
    expect(page.locator("#line-2 .remark")).to_contain_text("not read yet")
    page.fill("[name=mark]", "12,5")
    page.fill("#mark-form textarea", "Hard-coded")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    press(page, "Enter")
    expect(page.locator(".neighbours [rel=prev]")).to_contain_text("Alice Baker")

    open_as(students[0])
    expect(page.locator("#line-2 .remark")).to_contain_text("New comment")
    expect(page.locator("#points")).to_contain_text("12.5")
    page.press(".reply summary", "Enter")
    page.fill(".reply textarea", "I will")
    press(page, "Control+Enter")
    expect(page.locator("#line-2 .typed")).to_have_text(["Read the input", "I will"])
    page.get_by_role("link", name="Appeal the mark").press("Enter")
    page.fill("#appeals textarea", "The sample passes")
    press(page, "Control+Enter")
    expect(page.locator("#appeals")).to_contain_text("Waiting for an answer")
