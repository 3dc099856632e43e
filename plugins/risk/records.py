"""A course of this site as a cohort."""

import numpy as np

from esop.kit.gradebook import Record
from esop.plugins.risk.cohorts import Cohort, Past, Scale


def cohort_of(record: Record) -> Cohort:
    """One who has left since the latest checkpoint is gone at it, unless it was the last."""
    count, students = len(record.passed), record.students
    latest = count - bool(record.upcoming)
    stays = [
        count if each.left_after is None else min(each.left_after, latest) for each in students
    ]
    return Cohort(
        course="",
        name=record.title,
        scale=Scale(0, record.pass_mark, 100),
        checkpoints=tuple(each.title for each in record.passed),
        students=tuple(each.student.login for each in students),
        groups=tuple(each.student.group or "" for each in students),
        marks=np.array([each.percents for each in students], float),
        gone=np.arange(count) >= np.array(stays)[:, None],
        upcoming=tuple(each.title for each in record.upcoming),
    )


def past_of(record: Record) -> Past:
    """To fail is to leave, or to end under the pass mark. Neither is known before the end."""
    cohort = cohort_of(record)
    totals = np.array([each.total.percent for each in record.students], float)
    failed = (totals < record.pass_mark) | cohort.gone[:, -1]
    known = np.isfinite(totals) & (not record.upcoming)
    return Past(cohort, np.where(known, failed, np.nan))
