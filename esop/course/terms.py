"""The dates and the cap that hold for one student in one assignment."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from esop.course.tables import Assignment, Extension

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Terms:
    opens_at: datetime
    deadline: datetime | None
    grace: timedelta
    late_days: int
    late_penalty: float  # percent for each day begun
    max_attempts: int | None

    def attempts_left(self, used: int) -> int | None:
        return None if self.max_attempts is None else max(0, self.max_attempts - used)

    @property
    def closes_at(self) -> datetime | None:
        return self.deadline and self.deadline + max(self.grace, self.late_days * _DAY)

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and now > self.closes_at

    def days_late(self, received_at: datetime, deadline_then: datetime | None) -> int:
        """Days begun since the deadline, or 0 within the grace.

        The deadline is the later of today's and the one at receipt. So an extension helps work
        that is already in, and neither an earlier date nor a change of group harms it.
        """
        if self.deadline is None or deadline_then is None:
            return 0
        overdue = received_at - max(self.deadline, deadline_then)
        return math.ceil(overdue / _DAY) if overdue > self.grace else 0

    def share_kept(self, days_late: int) -> float:
        return max(0.0, 1 - self.late_penalty * days_late / 100)


def is_later(deadline: datetime | None, usual: datetime | None) -> bool:
    return bool(deadline and usual and deadline > usual)


def terms_for(
    assignment: Assignment, extensions: Iterable[Extension], account_id: int, group_id: int | None
) -> Terms:
    """A student's own extension outranks their group's, which outranks the assignment's terms.

    But their own deadline only adds time, unless it comes with their own opening time. So putting
    off everyone's deadline leaves nobody behind on an old extension.
    """
    opens_at, deadline, attempts = assignment.opens_at, assignment.deadline, assignment.max_attempts
    theirs = (
        each
        for each in extensions
        if each.assignment_id == assignment.id
        and (each.account_id == account_id or (group_id and each.group_id == group_id))
    )
    for extension in sorted(theirs, key=lambda each: each.account_id is not None):
        if extension.group_id or extension.opens_at or is_later(extension.deadline, deadline):
            opens_at, deadline = extension.opens_at or opens_at, extension.deadline or deadline
        attempts = attempts and attempts + extension.extra_attempts
    grace = timedelta(minutes=assignment.grace_minutes)
    return Terms(opens_at, deadline, grace, assignment.late_days, assignment.late_penalty, attempts)
