"""Submissions whose passport has since been saved in a form that would judge them differently."""

from dataclasses import dataclass
from functools import cache

from sqlalchemy import ColumnElement
from sqlalchemy import select as select_columns
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, func, select

from esop.course.outlines import parse_outline
from esop.course.problems import newest_version
from esop.course.rejudging.reuse import Difference, differences
from esop.course.tables import Assignment, PassportVersion, PoolEntry, Submission
from esop.course.tables.rejudges import Alternative
from esop.passport import Passport


@dataclass(frozen=True)
class Batch:
    """One assignment's submissions in one language that one such version judged."""

    assignment_id: int
    title: str  # the assignment's
    language: str
    old_id: int
    new_id: int
    old: Passport  # these two are outlines
    new: Passport
    differences: set[Difference]
    size: int


def outdated_batches(session: Session, condition: ColumnElement[bool]) -> list[Batch]:
    """`condition` chooses the assignments."""
    old, new = aliased(PassportVersion), aliased(PassportVersion)
    theirs = (
        col(Submission.version_id) == old.id,
        col(Submission.assignment_id) == Assignment.id,
    )
    # First the versions, so that the submissions of an unchanged problem are never read.
    pairs = session.execute(
        select_columns(col(Assignment.id), col(Assignment.title), col(old.id), col(new.id))
        .add_columns(col(old.outline), col(new.outline))
        .select_from(Assignment)
        .join(PoolEntry)
        .join(new, col(new.id) == newest_version(PoolEntry.problem_id))
        .join(old, col(old.problem_id) == PoolEntry.problem_id)
        .where(condition, col(old.outline) != new.outline)
        .where(select(Submission.id).where(*theirs).exists())
        .order_by(col(Assignment.id), col(old.id))
    ).all()
    key = (col(Submission.version_id), col(Submission.assignment_id), col(Submission.language))
    counts = session.execute(
        select_columns(*key, func.count())
        .where(col(Submission.version_id).in_({pair[2] for pair in pairs}))
        .where(col(Submission.assignment_id).in_({pair[0] for pair in pairs}))
        .group_by(*key)
    )
    sizes: dict[tuple[int, int], dict[str, int]] = {}
    for version_id, assignment_id, language, size in counts:
        sizes.setdefault((version_id, assignment_id), {})[language] = size

    parse = cache(parse_outline)
    return [
        Batch(assignment_id, title, language, old_id, new_id, parse(was), parse(now), found, size)
        for assignment_id, title, old_id, new_id, was, now in pairs
        for language, size in sizes[old_id, assignment_id].items()
        if (found := differences(parse(was), parse(now), language))
    ]


def is_overtaken(session: Session, rejudge_id: int) -> bool:
    """Whether a passport that an open rejudge judges by has been changed again since."""
    used, newest = aliased(PassportVersion), aliased(PassportVersion)
    targets = select(Alternative.version_id).where(Alternative.rejudge_id == rejudge_id)
    query = (
        select(used.id)
        .join(newest, col(newest.id) == newest_version(used.problem_id))
        .where(col(used.id).in_(targets), used.outline != newest.outline)
    )
    return session.exec(query).first() is not None
