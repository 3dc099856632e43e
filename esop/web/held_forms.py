"""Holding on to a form that came after its session had ended, so that it can be sent again.

A session's CSRF token names its account and is signed by us. So even a stale one proves that the
form came from a page of ours, and tells whose it was. The form travels in the sign-in page, and
the server stores nothing.
"""

import secrets
from dataclasses import astuple, dataclass

from flask import current_app, render_template, request, session
from itsdangerous import BadData, URLSafeSerializer, URLSafeTimedSerializer
from werkzeug.exceptions import HTTPException

from esop.course.accounts import Person

_NEVER_SHOWN = {"csrf_token", "form_key", "owner", "held", "fingerprint", "entries", "digest"}


@dataclass(frozen=True)
class HeldForm:
    owner: str  # the login
    address: str
    fields: list[tuple[str, str]]
    files: list[tuple[str, str]]  # each field with its file's name; the file must be chosen again
    multipart: bool

    @property
    def packed(self) -> str:
        return _packer().dumps(astuple(self))

    @property
    def text(self) -> str:
        return _text_of(self.fields)


def name_token_after(person: Person) -> None:
    session["csrf_token"] = f"{secrets.token_hex(20)} {person.login}"


def hold_form() -> HeldForm | None:
    """This request's form, if it was a signed-in person's. One with a password is never held."""
    reader = URLSafeTimedSerializer(_key(), salt="wtf-csrf-token")  # as Flask-WTF signs it
    try:
        owner = reader.loads(request.form.get("csrf_token", "")).partition(" ")[2]
    except BadData:
        return None
    if not owner or any(map(_is_password, request.form)):
        return None
    return HeldForm(
        owner,
        request.full_path.rstrip("?"),
        [field for field in request.form.items(multi=True) if field[0] != "csrf_token"],
        [(name, file.filename) for name, file in request.files.items(multi=True) if file.filename],
        request.mimetype == "multipart/form-data",
    )


def carried_form() -> HeldForm | None:
    """The one that the sign-in page has brought back."""
    try:
        return HeldForm(*_packer().loads(request.form.get("held", "")))
    except BadData:
        return None


def offer_again(held: HeldForm) -> str:
    return render_template("send_again.html", held=held)


def typed_text() -> str:
    """All that this request's form holds for its author to copy."""
    try:
        return _text_of(list(request.form.items(multi=True)))
    except HTTPException:  # too large, or cut short
        return ""


def _text_of(fields: list[tuple[str, str]]) -> str:
    return "\n\n".join(
        value
        for name, value in fields
        if value and not (name in _NEVER_SHOWN or _is_password(name))
    )


def _is_password(name: str) -> bool:
    return "password" in name


def _packer() -> URLSafeSerializer:
    return URLSafeSerializer(_key(), salt="held-form")


def _key() -> str:
    return str(current_app.config["SECRET_KEY"])
