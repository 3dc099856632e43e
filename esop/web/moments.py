"""Instants as pages show them."""

from datetime import datetime
from functools import lru_cache

from babel.dates import format_datetime
from flask_babel import get_locale

from esop.course.zones import offset_name, to_wall_clock


def in_words(instant: datetime, zone: str) -> str:
    return _in_words(instant, zone, str(get_locale()))


@lru_cache(maxsize=4096)  # a list shows the same deadlines to everyone, and Babel is slow
def _in_words(instant: datetime, zone: str, locale: str) -> str:
    clock = format_datetime(to_wall_clock(instant, zone), "d MMM y, HH:mm", locale=locale)
    return f"{clock} {offset_name(instant, zone)}"
