"""Reading the fields of the editor's form."""

from pathlib import PurePath

from flask import request

from esop.course.drafts import Code
from esop.course.programs import Program


def typed_code() -> Code:
    text = request.form.get("source", "").replace("\r\n", "\n")
    return Code(text, request.form.get("language", ""))


def attached_program() -> Program | None:
    """The chosen file. Its extension outranks the form's language, unless it says nothing."""
    file = request.files.get("file")
    if file is None or not file.filename:
        return None
    plain = PurePath(file.filename).suffix.lower() in ("", ".txt")
    return Program(file.read(), file.filename, request.form.get("language") if plain else None)


def sent_program() -> Program:
    code = typed_code()
    return attached_program() or Program(code.text.encode(), language=code.language or None)
