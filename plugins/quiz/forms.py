"""Reading the forms of a quiz's pages."""

import re

from flask import request

from esop.plugins.quiz.setting.picking import MOST_QUESTIONS


def numbered(name: str) -> dict[int, str]:
    """The fields NAME-1, NAME-2 and so on, by their numbers."""
    pattern = re.compile(rf"{name}-([0-9]{{1,9}})")
    found = [(m, value) for key, value in request.form.items() if (m := pattern.fullmatch(key))]
    return {int(match[1]): value for match, value in found[:MOST_QUESTIONS]}
