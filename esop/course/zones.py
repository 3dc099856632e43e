"""Dates as staff type them: on the wall clock of the course's time zone."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from esop.contracts import InputError, Phrase

END_OF_DAY = time(23, 59)

# No slashes: 03/04 is one day in London and another in Boston.
_CLOCK = r"(?:(?:,? +|T)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
_FORMS = (
    re.compile(r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)" + _CLOCK),
    re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})" + _CLOCK),
)
_UNREADABLE = Phrase("Write a real date as 2030-12-31 18:00 or as 31.12.2030 18:00.")


def to_instant(wall_clock: datetime, zone: str) -> datetime:
    """A time that a clock change repeats or skips is read as the later instant."""
    readings = (wall_clock.replace(tzinfo=ZoneInfo(zone), fold=fold) for fold in (0, 1))
    return max(reading.astimezone(UTC) for reading in readings)


def to_wall_clock(instant: datetime, zone: str) -> datetime:
    return instant.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def read_moment(typed: str, zone: str, usual_time: time = time.min) -> datetime:
    """A date without a time is read at `usual_time`."""
    text = " ".join(typed.split())
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if found is None:
        raise InputError(_UNREADABLE)
    year, month, day, hour, minute, second = (
        int(found[part] or 0) for part in ("year", "month", "day", "hour", "minute", "second")
    )
    try:
        clock = time(hour, minute, second) if found["hour"] else usual_time
        return to_instant(datetime.combine(datetime(year, month, day), clock), zone)
    except (ValueError, OverflowError) as error:
        raise InputError(_UNREADABLE) from error


def write_moment(instant: datetime, zone: str) -> str:
    """As `read_moment` takes it."""
    wall_clock = to_wall_clock(instant, zone)
    return wall_clock.isoformat(" ", "seconds" if wall_clock.second else "minutes")


def offset_name(instant: datetime, zone: str) -> str:
    """As a browser names the reader's own zone: UTC, GMT+3, GMT-3:30."""
    offset = instant.astimezone(ZoneInfo(zone)).strftime("%z")
    sign, hours, minutes = offset[0], int(offset[1:3]), offset[3:5]
    return f"GMT{sign}{hours}:{minutes}".removesuffix(":00").replace("GMT+0", "UTC")
