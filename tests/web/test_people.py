import re
from html import unescape
from io import BytesIO

from classroom import PASSWORD, form_fields

from esop.course.tables import Account, Role

PEOPLE = "/courses/1/people"
NEW = {"new_password": "my own secret", "new_password_again": "my own secret"}


def send(client, page, address, **typed):
    hidden = {name: unescape(value) for name, value in form_fields(page).items()}
    return client.post(address, data=hidden | typed, follow_redirects=True)


def post(client, address, **typed):
    token = form_fields(client.get("/account", follow_redirects=True))["csrf_token"]
    return client.post(address, data={"csrf_token": token, **typed}, follow_redirects=True)


def password_on(page):
    return re.search(r'class="password">([\w-]+)', page.text)[1]


def test_c5_a_name_stays_text_on_every_page(room):
    tom = room.client(room.tom)
    roster = BytesIO(b"Name,Group\n<script>x</script> Lee,<i>A\n=1+1,<i>A")
    preview = post(tom, f"{PEOPLE}/roster", file=(roster, "a.csv"))
    slips = send(tom, preview, f"{PEOPLE}/roster/import")
    for page in (preview, slips, tom.get(PEOPLE), tom.get(f"{PEOPLE}/5")):
        assert "&lt;script&gt;x&lt;/script&gt; Lee" in page.text
        assert "<script>x" not in page.text
        assert "<i>" not in page.text
    assert "<strong>=1+1</strong>" in slips.text
    again = send(tom, preview, f"{PEOPLE}/roster/import")  # a double click
    assert "Added: 0" in again.text


def test_a_refused_form_keeps_what_was_typed(room):
    tom = room.client(room.tom)
    for address, typed in {
        f"{PEOPLE}/roster": {"text": "12345 67890", "group_name": "Evening"},
        f"{PEOPLE}/staff": {"login": "not a login", "name": "Di Fox"},
        "/courses/new": {"title": "Loops"},
    }.items():
        page = post(tom, address, **typed)
        assert page.status_code == 400
        assert all(value in page.text for value in typed.values())


def test_ticked_students_are_moved_removed_and_brought_back(room):
    tom, ann = room.client(room.tom), room.client(room.ann)
    post(tom, f"{PEOPLE}/groups", new_name="Evening")
    post(tom, PEOPLE, do="move", target=1, ticked=room.ann.id)
    evening = tom.get(f"{PEOPLE}?group=1").text
    assert ("Ann" in evening, "Bob" in evening) == (True, False)
    assert "Ann" not in post(tom, PEOPLE, do="remove", ticked=room.ann.id).text
    assert "Ann" in tom.get(f"{PEOPLE}?left=1").text
    assert ann.get("/assignments/1").status_code == 404
    post(tom, PEOPLE, do="restore", ticked=room.ann.id)
    assert ann.get("/assignments/1").status_code == 200


def test_a_long_list_is_paged_with_its_search(room):
    tom = room.client(room.tom)
    preview = post(tom, f"{PEOPLE}/roster", text="Lee Ann\n" * 51)
    send(tom, preview, f"{PEOPLE}/roster/import")
    assert 'href="?q=lee&amp;page=2"' in tom.get(f"{PEOPLE}?q=lee").text
    assert tom.get(f"{PEOPLE}?q=lee&page=99").text.count('name="ticked"') == 1


def test_a_one_time_password_opens_nothing_until_another_is_chosen(room):
    password = password_on(post(room.client(room.tom), f"{PEOPLE}/{room.ann.id}/password"))
    ann = room.app.test_client()
    form = post(ann, "/sign-in", login="ann", password=password)
    form = send(ann, form, "/sign-in", login="ann", **NEW | {"new_password_again": "typo"})
    assert "two passwords differ" in form.text
    assert ann.get("/").status_code == 302
    assert send(ann, form, "/sign-in", login="ann", **NEW).request.path == "/"


def test_a_new_password_needs_the_old_one_and_ends_the_other_sessions(room):
    here, elsewhere = room.client(room.ann), room.client(room.ann)
    assert post(here, "/account/password", password="guess", **NEW).status_code == 400
    assert "is changed" in post(here, "/account/password", password=PASSWORD, **NEW).text
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)


def test_a_token_is_shown_once_and_only_its_holder_revokes_it(room):
    ann, script = room.client(room.ann), room.app.test_client()
    page = post(ann, "/account/tokens", label="Laptop")
    token = re.search(r'id="new-token" value="(\w+)', page.text)[1]
    script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    assert token not in ann.get("/account").text
    for client, status in ((room.client(room.bob), 200), (ann, 401)):
        post(client, "/account/tokens/revoke", digest=form_fields(page)["digest"])
        assert script.get("/api/v1/assignments").status_code == status


def test_a_student_joins_with_a_code(room):
    codes = post(room.client(room.tom), f"{PEOPLE}/codes", days=7)
    address = "/join?code=" + re.search(r'join-code">([\w-]+)', codes.text)[1]
    cy = room.app.test_client()
    taken = send(cy, cy.get(address), address, name="Cy Young", login="Ann", **NEW)
    assert "is taken" in taken.text
    assert "Cy Young" in taken.text
    assert "You have joined" in send(cy, taken, address, name="Cy Young", login="cy", **NEW).text
    assert cy.get("/assignments/1").status_code == 200


def test_the_administrator_says_who_may_teach(room):
    root = room.add_person("root", room.course, Role.STUDENT)
    with room.db.writing() as session:
        session.get_one(Account, root.id).is_admin = True
    admin, ann = room.client(root), room.client(room.ann)
    assert password_on(post(admin, "/admin/accounts", name="Di Fox", login="di", may_teach="on"))
    assert ann.get("/courses/new").status_code == 404
    post(admin, f"/admin/accounts/{room.ann.id}", name="Ann", may_teach="on")
    assert ann.get("/courses/new").status_code == 200
    assert "Only another" in post(admin, f"/admin/accounts/{root.id}", name="Root").text


def expired_form(room, **typed):
    tom = room.client(room.tom)
    token = form_fields(tom.get(PEOPLE))["csrf_token"]
    post(tom, "/sign-out")
    return tom, {"csrf_token": token, "new_name": 'Вечер "1"', **typed}


def test_c7_any_form_outlasts_an_ended_session(room):
    tom, typed = expired_form(room)
    form = tom.post(f"{PEOPLE}/groups", data=typed)
    form = send(tom, form, "/sign-in", login="tom", password="typo")
    offer = send(tom, form, "/sign-in", login="tom", password=PASSWORD)
    assert f'action="{PEOPLE}/groups"' in offer.text
    assert "Вечер" not in tom.get(f"{PEOPLE}/groups").text
    assert 'value="Вечер &#34;1&#34;"' in send(tom, offer, f"{PEOPLE}/groups").text


def test_c7_a_stale_form_is_offered_again_to_its_author_alone(room):
    _, typed = expired_form(room)
    assert "Send again" in room.client(room.tom).post(f"{PEOPLE}/groups", data=typed).text
    olga = room.client(room.olga)
    form = olga.post("/courses/new", data=typed)
    assert "Send again" not in form.text
    assert "Вечер" not in send(olga, form, "/sign-in", login="olga", password=PASSWORD).text
    unsigned = room.client(room.tom).post(f"{PEOPLE}/groups", data=typed | {"csrf_token": "x"})
    assert (unsigned.status_code, "Send again" in unsigned.text) == (400, False)


def test_a_typed_password_is_never_held(room):
    tom, typed = expired_form(room, **NEW)
    page = tom.post("/account/password", data=typed, follow_redirects=True)
    assert "held" not in form_fields(page)
    assert "my own secret" not in page.text


def test_an_upload_too_large_to_hold_is_answered_with_the_cause(room):
    roster, large = f"{PEOPLE}/roster", {"text": "x" * (3 << 20)}
    assert "Sign in from another tab" in room.app.test_client().post(roster, data=large).text
    assert room.client(room.ann).post(roster, data=large).status_code == 404
    assert "limit is 10 MiB" in post(room.client(room.tom), roster, text="x" * (11 << 20)).text
