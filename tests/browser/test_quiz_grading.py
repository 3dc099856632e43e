import re

from browsing import sign_in
from playwright.sync_api import expect


def test_a_paper_test_is_uploaded_and_its_network_is_taught(page, server):
    logins = [student["login"] for student in server.greeting["students"]][:14]
    rows = [
        ";".join([login, *("A" if (n * 37 + 11) >> bit & 1 else "B" for bit in range(6))])
        for n, login in enumerate(logins)
    ]
    files = {"answers": "\n".join(["Логин;a;b;c;d;e;f", *rows]), "key": "a;b;c;d;e;f\nA;A;A;A;A;A"}
    page.goto("/courses/1/paper-test")
    sign_in(page, server.greeting["teacher"])
    page.get_by_label("Title").fill("Arrays")
    for field, text in files.items():
        file = {"name": f"{field}.csv", "mimeType": "text/csv", "buffer": text.encode("cp1251")}
        page.set_input_files(f"[name={field}]", file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview tbody tr")).to_have_count(14)
    page.get_by_role("button", name="Put into the gradebook").click()

    page.get_by_role("link", name="Grading", exact=True).click()
    expect(page.get_by_label("Mark 1", exact=True)).to_be_hidden()
    page.get_by_label("By the network").check()
    page.get_by_role("button", name="Save", exact=True).click()
    asked = page.locator("#teaching > article").first.locator(".vector")
    expect(asked).to_have_count(10)
    for vector in asked.all():
        mark = "2223455"[vector.locator(".right").count()]
        vector.get_by_label(mark, exact=True).press("Space")
    page.get_by_role("button", name="Save the marks").first.click()
    expect(page.get_by_role("img", name="Error curve")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("Your examples: 10")).to_be_visible()

    page.get_by_role("link", name="Analysis").click()
    page.get_by_role("link", name="Fix the key").first.click()
    page.locator("[name=right]").nth(1).check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page).to_have_url(re.compile("/regrade"))
    expect(page.locator("#preview")).to_contain_text("“a” is graded by its corrected key.")
