"""A panel is a plugin's part of a core page. The browser fetches it, so it cannot break that."""

from dataclasses import dataclass
from enum import StrEnum


class Spot(StrEnum):
    """The page; the value names the one argument of the panel's address."""

    SUBMISSION = "submission_id"
    ASSIGNMENT = "assignment_id"  # the statement with the editor


@dataclass(frozen=True)
class Panel:
    """Its view checks who is asking, and returns a fragment of HTML, or "" to show nothing."""

    spot: Spot
    endpoint: str
