"""Case C9: every route, walked as each role.

Each file in tests/furnishing makes one feature's rows in Tom's course, as Ann's where they are a
student's, and returns their ids by the names that routes give them. Any other number is 1.
"""

from contextlib import closing

import pytest
from flask import Flask
from walking import Walk

from esop.web.access import Who, permission_of

LET_IN = {
    Who.SIGNED_IN: {"ann", "bob", "ada", "tom", "olga", "root"},
    Who.MEMBER: {"ann", "bob", "ada", "tom"},
    Who.STAFF: {"ada", "tom"},
    Who.TEACHER: {"tom"},
    Who.AUTHOR: {"tom", "olga"},
    Who.ADMIN: {"root"},
}
EVERYONE = LET_IN[Who.SIGNED_IN]
SHARED_BY_THE_CLASS = {
    "picture_digest",
    "course_id",
    "assignment_id",
    "page_id",
    "attachment_id",
    "picture",
    "quiz_id",
}


def who_may(app: Flask, rule):
    with app.app_context():
        permission = permission_of(rule.endpoint)
    assert permission, f"{rule.endpoint} declares no permission"
    return permission.who


def expected(who, rule):
    """Who gets in. What is one student's or one author's is closed to their fellows."""
    if who is Who.ANYONE:
        return EVERYONE | {"stranger"}
    own = rule.arguments - SHARED_BY_THE_CLASS
    fellows = {Who.MEMBER: {"bob"}, Who.AUTHOR: {"olga"}, Who.SIGNED_IN: EVERYONE - {"ann"}}
    return LET_IN[who] - (fellows.get(who, set()) if own else set())


def test_every_route_lets_in_those_that_it_declares_and_nobody_else(room):
    faults = []
    with closing(Walk(room)) as walk:
        for rule in room.app.url_map.iter_rules():
            let_in = expected(who_may(room.app, rule), rule)
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                statuses = {}
                for login in walk.clients:
                    reply, changed = walk.visit(login, method, rule)
                    status = statuses[login] = reply.status_code
                    sent_away = (reply.location or "").startswith("/sign-in")
                    # The API checks a request's form before anything is looked up.
                    malformed = status == 400 and rule.rule.startswith("/api/") and method != "GET"
                    refused = (status in (401, 404) or sent_away or malformed) and not changed
                    if status >= 500 or not (login in let_in or refused):
                        faults.append(f"{method} {rule} as {login}: {status}, changed: {changed}")
                if all(statuses[login] == 404 for login in let_in):
                    faults.append(f"{method} {rule}: nobody gets in, so nothing was tried")
    assert faults == []


def test_a_route_that_declares_no_permission_is_closed(room):
    room.app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert room.client(room.tom).get("/forgotten").status_code == 404
    with pytest.raises(AssertionError, match="declares no permission"):
        who_may(room.app, next(room.app.url_map.iter_rules("forgotten")))
