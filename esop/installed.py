"""What packages have added to ESOP through entry points. Built-in plugins use the same door."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Installed:
    loaded: dict[str, Any]  # by the entry point's name
    faults: dict[str, str]  # why the others do not load


@cache
def _selector() -> Callable[..., EntryPoints]:
    return entry_points().select  # reads every package's metadata, so once


def declared(group: str) -> EntryPoints:
    """For loading one member only."""
    return _selector()(group=group)


@cache
def installed(group: str) -> Installed:
    found = Installed({}, {})
    for entry in declared(group):
        try:
            found.loaded[entry.name] = entry.load()
        except Exception as error:  # one broken plugin must not take the others with it
            log.exception("The plugin %s does not load", entry.value)
            found.faults[entry.name] = f"{entry.value}: {error!r}"
    return found
