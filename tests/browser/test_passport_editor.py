from base64 import b64decode

from browsing import sign_in
from playwright.sync_api import expect

DOT = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def test_a_teacher_writes_a_problem_and_has_its_answers_filled_in(page, server):
    page.goto("/problems/new")
    sign_in(page, server.greeting["teacher"])
    page.fill("[name=title]", "Double")
    page.fill("[name=statement]", "Print $2n$.")
    expect(page.locator("#preview math")).to_be_visible()
    picture = {"name": "схема 1.gif", "mimeType": "image/gif", "buffer": DOT}
    page.set_input_files("[name=attachments]", picture)
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 1)

    page.fill("[name='test.new.input']", "21")
    page.click("text=Add the test")
    expect(page.locator("[name='test.0.input']")).to_have_value("21")
    expect(page.locator("[name='test.new.input']")).to_be_focused()

    page.fill("[name='solution.new.text']", "print(2 * int(input()))")
    page.select_option("[name='solution.new.language']", "python")
    page.click(".bar button")
    expect(page.locator("#refusal")).to_contain_text("The test “1” has no answer")
    expect(page.locator("[name='test.0.output']")).to_be_focused()

    page.get_by_role("button", name="Fill the answers in").click()
    expect(page.locator("[name='test.0.output']")).to_have_value("42")
    page.click(".bar button")
    expect(page.locator("#checks")).to_contain_text("Every solution gets its expected verdict.")
    expect(page.locator(".statement img")).to_have_js_property("naturalWidth", 1)


def test_the_editor_takes_no_typing_that_a_slow_upload_would_lose(page, server):
    page.goto("/problems/new")
    sign_in(page, server.greeting["teacher"])
    page.fill("[name=title]", "Slow")
    held = []
    page.route("**/problems/new", lambda route: held.append(route))
    with page.expect_request("**/problems/new"):
        picture = {"name": "dot.gif", "mimeType": "image/gif", "buffer": DOT}
        page.set_input_files("[name=attachments]", picture)
    page.click("[name=title]", force=True)
    page.keyboard.type("er")
    expect(page.locator("[name=title]")).to_have_value("Slow")

    held[0].abort()
    expect(page.locator("#refusal")).to_be_focused()
    page.click("[name=title]")
    page.keyboard.type("er")
    expect(page.locator("[name=title]")).to_have_value("Slower")


def test_space_presses_a_link_that_looks_like_a_button(page, server):
    page.goto("/problems")
    sign_in(page, server.greeting["teacher"])
    page.get_by_role("button", name="New problem", exact=True).press("Space")
    expect(page.locator("#passport")).to_be_visible()
