"""Visiting any route as each role, in a course that tests/furnishing has filled."""

import runpy
import sqlite3
from pathlib import Path

from classroom import form_fields

from esop.course.tables import Account, Role


class Walk:
    """Ann and Bob study with Tom and his assistant Ada. Olga teaches elsewhere; Root is admin."""

    def __init__(self, room):
        ada = room.add_person("ada", room.course, Role.ASSISTANT)
        root = room.add_person("root", room.course + 1, Role.STUDENT)
        with room.db.writing() as session:
            session.get_one(Account, root.id).is_admin = True
        self.app, self.ids = room.app, {}
        for path in sorted(Path(__file__).parent.glob("furnishing/*.py")):
            self.ids |= runpy.run_path(str(path))["furnish"](room)
        people = (room.ann, room.bob, ada, room.tom, room.olga, root)
        self.clients = {each.login: (room.client(each), room.api(each)) for each in people}
        self.clients["stranger"] = (room.app.test_client(), room.app.test_client())
        self.tokens = {
            login: form_fields(browser.get("/", follow_redirects=True))["csrf_token"]
            for login, (browser, _) in self.clients.items()
        }
        self.database, self.saved = sqlite3.connect(room.db.path), sqlite3.connect(":memory:")
        self.database.backup(self.saved)

    def visit(self, login, method, rule, fields=None, json=None):
        """Return the reply, and whether it changed the database. Any change is undone."""
        ids = {name: self.ids.get(name, 1) for name in rule.arguments}
        if rule.endpoint.endswith(".static"):  # a plugin's
            folder = self.app.blueprints[rule.endpoint.removesuffix(".static")].static_folder
            ids["filename"] = min(Path(folder).iterdir()).name
        address = rule.build(ids)[1]
        client = self.clients[login][address.startswith("/api/")]
        form = {"csrf_token": self.tokens[login], **(fields or {})} if method != "GET" else None
        before = self.database.execute("PRAGMA data_version").fetchone()
        with client.session_transaction() as session:
            kept = dict(session)
        body = {"data": form} if json is None else {"json": json}
        reply = client.open(address, method=method, buffered=True, **body)
        with client.session_transaction() as session:
            session.clear()
            session.update(kept)
        changed = self.database.execute("PRAGMA data_version").fetchone() != before
        if changed:
            self.saved.backup(self.database)
        return reply, changed

    def close(self):
        self.database.close()
        self.saved.close()
