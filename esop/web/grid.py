"""The grid's rows as HTML. A template would spend ten times as long on their 3,000 cells."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from babel.numbers import get_decimal_symbol
from flask import url_for
from flask_babel import get_locale, gettext
from markupsafe import Markup, escape

from esop.course.gradebook.grid import Grid
from esop.course.gradebook.totals import Cell, Column, Total
from esop.course.gradebook.typed import plain
from esop.course.tables import MAX_ID


def decimal_mark() -> str:
    return get_decimal_symbol(get_locale())


def write_percent(percent: Decimal | None, mark: str) -> str:
    return "—" if percent is None else f"{percent}%".replace(".", mark)


def draw_headings(grid: Grid) -> Markup:
    mark = decimal_mark()
    sheet = _address("columns.show_sheet", "column_id")
    problem = _address("student.show_assignment", "assignment_id")

    def heading(column: Column) -> str:
        title, address = escape(column.title), (sheet if column.outside else problem)(column.id)
        weight = "" if column.weight == 1 else f" × {plain(column.weight, mark)}"
        return (
            f'<th scope="col"><a href="{address}" title="{title}">{title}</a>'
            f"<small>{plain(column.points, mark)}{weight}</small></th>"
        )

    return Markup("".join(map(heading, grid.layout.columns)))


def draw_rows(grid: Grid) -> Markup:
    mark, look, left = decimal_mark(), cache(_looks()), escape(gettext("Left the course"))
    own = _address("gradebook.show_student", "account_id", course_id=grid.layout.course.id)
    # The student's id ends the address, so a link is made of two ready pieces.
    cell = _address("review.show_cell", "assignment_id", account_id=0)
    starts = [f'<a href="{cell(column.id).removesuffix("0")}' for column in grid.layout.columns]

    def total(figures: Total) -> str:
        if figures.percent is None:
            return '<td class="sum">—</td>'
        grade = f" <b>{escape(figures.grade)}</b>" if figures.grade else ""
        return (
            f'<td class="sum">{write_percent(figures.percent, mark)}{grade}'
            f"<small>{plain(figures.earned, mark)} / {plain(figures.possible, mark)}</small></td>"
        )

    pieces = []
    for line in grid.lines:
        student, id_ = line.student, str(line.student.id)
        about = " · ".join(filter(None, (student.group, student.login)))
        pieces.append(
            f'<tr><th scope="row"><a href="{own(student.id)}">{escape(student.name)}</a>'
            f"<small>{f'{left} · ' if student.left else ''}{escape(about)}</small></th>"
        )
        pieces.append(total(line.total))
        for start, (before, after) in zip(starts, map(look, line.cells), strict=True):
            pieces += (before, start, id_, after)
        pieces += (*map(total, line.subtotals), "</tr>\n")
    return Markup("".join(pieces))


def _looks() -> Callable[[Cell], tuple[str, str]]:
    """What goes before and after a cell's address."""
    mark = decimal_mark()
    labels = {
        "missing": gettext("Missing"),
        "waiting": gettext("Waiting to be marked"),
        "late": gettext("Late"),
        "overridden": gettext("Teacher's mark"),
        "unreleased": gettext("Not open yet"),
    }

    def look(cell: Cell) -> tuple[str, str]:
        flags = (cell.missing, cell.waiting, cell.late, cell.overridden, not cell.released)
        states = [state for state, holds in zip(labels, flags, strict=True) if holds]
        blank = "✕" if cell.missing else "…" if cell.waiting else "·"
        text = blank if cell.points is None else plain(cell.points, mark)
        if not states:
            return "<td>", f'">{text}</a></td>'
        title = escape(", ".join(labels[state] for state in states))
        return f'<td class="{" ".join(states)}">', f'" title="{title}">{text}</a></td>'

    return look


def _address(endpoint: str, argument: str, **fixed: int) -> Callable[[int], str]:
    """As `url_for` with one number left open, at a fraction of its cost."""
    values: dict[str, Any] = {argument: MAX_ID, **fixed}
    before, _, after = str(escape(url_for(endpoint, **values))).partition(str(MAX_ID))
    return lambda number: f"{before}{number}{after}"
