"""What GIFT and Moodle XML spell alike: categories and percentages."""

import re

from esop.plugins.quiz.questions.checking import NAME_CHARACTERS, accept_number

_SLASH = "∕"  # stands for a slash within a category's name, which Moodle doubles


def read_category(path: str) -> str:
    path = path[: 4 * NAME_CHARACTERS]  # still too long, and each question is checked for that
    path = re.sub(r"^(\$\w+\$(/|$))?(top(/|$))?", "", path.strip().replace("//", _SLASH))
    return path.removeprefix("/")


def write_category(category: str) -> str:
    return f"$course$/top/{category}".removesuffix("/").replace(_SLASH, "//")


def read_percent(typed: str) -> float:
    return float(accept_number(typed)) / 100


def write_percent(share: float) -> str:
    return f"{share * 100 + 0:.5f}".rstrip("0").rstrip(".")
