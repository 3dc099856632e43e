"""The demo, through a real server and a real browser. Each test has a student of its own."""

import socket
from contextlib import ExitStack
from io import BytesIO
from urllib.parse import urlsplit

from browsing import sign_in, write_code
from playwright.sync_api import Page, expect
from serving import Server
from werkzeug.datastructures import FileStorage

RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"


def open_sum(page: Page, server: Server, student: int) -> None:
    page.goto("/assignments/1")
    sign_in(page, server.greeting["students"][student])


def press_submit(page: Page) -> None:
    page.get_by_role("button", name="Submit").click()


def test_a_student_submits_a_broken_a_wrong_and_a_right_program(page: Page, server: Server) -> None:
    page.goto("/")
    sign_in(page, server.greeting["students"][0])
    page.get_by_role("link", name="Sum of two numbers").click()
    expect(page.locator(".statement math").first).to_be_visible()
    expect(page.locator(".facts time")).to_contain_text("05:00 GMT+9")

    write_code(page, "c", "int main(void) {\n  return missing;\n}\n")
    press_submit(page)
    expect(page.locator("#verdict")).to_have_text("Compile error")
    expect(page.locator(".listing .noted")).to_have_id("line-2")
    expect(page.locator("#line-2 .ace_keyword")).to_have_text("return")

    page.get_by_role("button", name="Edit this code").click()
    expect(page.locator(".editor")).to_contain_text("return missing;")
    write_code(page, "python", RIGHT.replace("+", "*"))
    press_submit(page)
    expect(page.locator("#verdict")).to_have_text("Wrong answer")
    expect(page.locator(".sample").first.locator("mark")).to_have_text(["3", "2"])

    page.get_by_role("button", name="Edit this code").click()
    write_code(page, "python", RIGHT)
    press_submit(page)
    expect(page.locator("#verdict")).to_have_text("Accepted")
    expect(page.locator("#score")).to_have_text("100 / 100")

    page.get_by_role("link", name="Sum of two numbers").click()
    history = ["Accepted", "Wrong answer", "Compile error"]
    expect(page.locator("#attempts .badge")).to_have_text(history)

    page.get_by_role("button", name="Sign out").click()
    sign_in(page, server.greeting["teacher"])
    page.get_by_role("link", name="Submissions").click()
    hers = page.locator("tr", has_text="Alice Baker").filter(has_text="Sum of two numbers")
    expect(hers.locator(".badge")).to_have_text(history)


def test_the_result_fills_in_while_the_tests_run(page: Page, server: Server) -> None:
    open_sum(page, server, 1)
    write_code(page, "python", "import time\ntime.sleep(0.4)\n" + RIGHT)
    press_submit(page)
    expect(page.locator("#result:has(progress) #tests .badge").first).to_have_text("Accepted")
    expect(page.locator("#verdict")).to_have_text("Accepted")
    expect(page.locator("#announcer")).to_have_text("Accepted")
    expect(page.locator("[hx-get]")).to_have_count(0)


def test_the_editor_works_by_keyboard_and_lets_the_focus_out(page: Page, server: Server) -> None:
    open_sum(page, server, 2)
    write_code(page, "python", "#")
    page.keyboard.press("Tab")
    expect(page.locator("[name=source]")).to_have_value("#   ")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Submit")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#verdict")).to_have_text("Wrong answer")


def test_a_file_opens_legibly_and_a_draft_outlasts_signing_out(page: Page, server: Server) -> None:
    def choose(name: str, content: bytes) -> None:
        page.set_input_files("[name=file]", {"name": name, "mimeType": "", "buffer": content})

    open_sum(page, server, 3)
    write_code(page, "python", "print('old')")
    choose("a.py", b"")
    expect(page.get_by_role("alert")).to_contain_text("a.py: The source is empty")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was sent")
    choose("задача.cpp", "// Сумма двух чисел\r\n".encode("cp1251"))
    expect(page.locator(".editor")).to_contain_text("// Сумма двух чисел")
    expect(page.locator("[name=language]")).to_have_value("cpp")
    expect(page.locator("#draft-state")).to_have_text("Draft saved")

    write_code(page, "java", "// the last keystrokes")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/sign-in")
    open_sum(page, server, 3)
    expect(page.locator(".editor")).to_contain_text("// the last keystrokes")


def test_c7_an_ended_session_loses_no_code_and_a_double_click_submits_once(
    page: Page, server: Server
) -> None:
    open_sum(page, server, 4)
    page.context.clear_cookies()
    write_code(page, "python", "\n" + RIGHT)
    expect(page.locator("#draft-state")).to_contain_text("your code is kept")
    press_submit(page)
    expect(page.locator(".notice")).to_contain_text("Your session has ended")
    sign_in(page, server.greeting["students"][4])
    expect(page.locator("[name=source]")).to_have_value("\n" + RIGHT)

    # A browser may drop the first of two quick clicks, so its request is sent by hand.
    page.evaluate("fetch(form.action, {method: 'POST', body: new FormData(form)})")
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator("#verdict")).to_have_text("Accepted")
    page.goto("/assignments/1")
    expect(page.locator("#attempts .badge")).to_have_count(1)


def test_no_page_is_wider_than_a_phone_in_russian(page: Page, server: Server) -> None:
    student = server.greeting["students"][5]
    submission = server.submit(student["token"], "a.py", b"print('x' * 300)  #" + b"y" * 300)
    server.wait_until("done", student["token"], submission)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    page.get_by_role("link", name="Русский").click()
    sign_in(page, server.greeting["teacher"])
    staff = ["/courses/1/submissions", "/courses/1/judge-errors"]
    for address in ["/", "/assignments/1", "/assignments/3", f"/submissions/{submission}", *staff]:
        page.goto(address)
        expect(page.get_by_role("button", name="Выйти")).to_be_in_viewport()
        if address.startswith("/submissions"):
            expect(page.locator(".marks-figures").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address


def test_the_greeting_lists_a_class_whose_tokens_work(server: Server) -> None:
    students = server.greeting["students"]
    assert server.greeting.keys() == {"url", "teacher", "assistant", "students"}
    assert server.greeting["teacher"].keys() == {"login", "password", "token"}
    assert len({student["password"] for student in students}) == 24
    status, reply = server.call("/api/v1/assignments", students[19]["token"])
    assert (status, reply["items"][0]["problem"]) == (200, "sum")


def test_stalled_and_oversized_uploads_hold_up_nobody(server: Server) -> None:
    token, path = server.greeting["students"][6]["token"], "/api/v1/assignments/1/submissions"
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
    half = head + "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 999\r\n\r\n--b"
    with ExitStack() as stack:
        for _ in range(40):
            client = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
            stack.enter_context(client).sendall(half.encode())
        status, reply = server.call(path, token, FileStorage(BytesIO(b"#" * (20 << 20)), "a.py"))
    assert (status, reply) == (413, {"message": "The source is too large: the limit is 256 KiB."})
