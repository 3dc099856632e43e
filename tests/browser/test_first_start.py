"""From an empty home to a student who is signed in, with no shell."""

import pytest
from browsing import sign_in
from playwright.sync_api import expect
from serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_cache):
    home = tmp_path_factory.mktemp("empty")
    (home / "cache").symlink_to(shared_cache)
    with Server(home) as server:
        yield server


def type_and_send(page, heading, *values):
    """By keyboard alone, from the field that has the focus."""
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()
    expect(page.locator("[autofocus]")).to_be_focused()
    for place, value in enumerate(values):
        if place:
            page.keyboard.press("Tab")
        page.keyboard.insert_text(value)
    page.keyboard.press("Enter")


def test_a_teacher_gets_from_the_first_start_to_a_class_with_slips(page, server):
    page.goto(server.greeting["setup_url"])
    type_and_send(page, "Welcome to ESOP", "Maria Orlova", "orlova", "long secret", "long secret")
    expect(page.locator("[name=zone]")).to_have_value("Asia/Tokyo")
    type_and_send(page, "New course", "Programming")

    page.fill("[name=text]", "Иванов Пётр\nКим Ольга\nИванов Пётр")
    page.context.clear_cookies()  # the session ends while she types
    page.get_by_role("button", name="Show the preview").press("Enter")
    sign_in(page, {"login": "orlova", "password": "long secret"})
    page.get_by_role("button", name="Send again").press("Enter")
    page.get_by_role("button", name="Import").press("Enter")
    expect(page.locator(".slip .login")).to_have_text(["ivanov.p", "ivanov.p2", "kim.o"])
    password = page.locator(".slip .password").last.inner_text()
    page.emulate_media(media="print")
    expect(page.locator(".slip").first).to_be_visible()
    expect(page.locator("header")).to_be_hidden()
    page.emulate_media(media="screen")

    page.get_by_role("button", name="Sign out").press("Enter")
    type_and_send(page, "Sign in", "kim.o", password)
    type_and_send(page, "Choose your password", "my own secret", "my own secret")
    expect(page.get_by_role("link", name="Programming")).to_be_visible()
    assert page.goto(server.greeting["setup_url"]).status == 403
