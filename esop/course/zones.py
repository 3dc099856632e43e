"""Dates as staff type them: on the wall clock of the course's time zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo


def to_instant(wall_clock: datetime, zone: str) -> datetime:
    """A time that a clock change repeats or skips is read as the later instant."""
    readings = (wall_clock.replace(tzinfo=ZoneInfo(zone), fold=fold) for fold in (0, 1))
    return max(reading.astimezone(UTC) for reading in readings)


def to_wall_clock(instant: datetime, zone: str) -> datetime:
    return instant.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
