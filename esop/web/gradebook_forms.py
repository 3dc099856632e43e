"""What the gradebook's pages read from an address or a form."""

from typing import Any

from flask import request
from flask_babel import gettext
from wtforms import DateField, StringField

from esop.contracts import InputError
from esop.course.errors import NotFound
from esop.course.gradebook.students import Selection
from esop.course.gradebook.typed import plain, read_number
from esop.course.tables import MAX_ID
from esop.web.display import explain
from esop.web.grid import decimal_mark

SEARCH_CHARACTERS = 100


class AmountField(StringField):  # type: ignore[misc]
    """A `Decimal` from 0 to `most`, typed with a point or a comma."""

    def __init__(self, label: object, most: int, **options: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal", "required": True}, **options)
        self.most = most

    def pre_validate(self, form: object) -> None:
        try:
            self.data = read_number((self.raw_data or [""])[0], self.most)
        except InputError as error:
            self.errors.append(explain(error))

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else plain(self.data, decimal_mark())


class DayField(DateField):  # type: ignore[misc]
    def __init__(self, label: object, **options: Any) -> None:
        super().__init__(label, render_kw={"required": True}, **options)

    def pre_validate(self, form: object) -> None:
        if self.data is None:
            self.errors[:] = [gettext("Choose a day.")]


def whole_number(text: str | None) -> int | None:
    """An id or a page's number. Anything else is an address that does not exist."""
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and int(text) <= MAX_ID):
        raise NotFound
    return int(text)


def chosen_page() -> int:
    return whole_number(request.args.get("page")) or 1


def chosen_selection() -> Selection:
    return Selection(
        group_id=whole_number(request.args.get("group")),
        name=request.args.get("name", "")[:SEARCH_CHARACTERS],
        with_left=bool(request.args.get("left")),
        checkpoint_id=whole_number(request.args.get("checkpoint")),
    )


def filters() -> dict[str, Any]:
    """The selection, as arguments for another address."""
    names = ("group", "name", "left", "checkpoint")
    return {name: request.args[name] for name in names if request.args.get(name)}
