"""Driving the pages in Chromium."""

import shutil

from playwright.sync_api import Browser, Page, Playwright


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def sign_in(page: Page, account: dict[str, str]) -> None:
    """Fill in the form that is open, and wait for the next page."""
    page.fill("[name=login]", account["login"])
    page.fill("[name=password]", account["password"])
    page.keyboard.press("Enter")
    page.wait_for_selector(".who")
    page.wait_for_load_state()


def write_code(page: Page, language: str, code: str) -> None:
    page.select_option("[name=language]", language)
    page.click(".editor")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(code)
