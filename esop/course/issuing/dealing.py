"""Dealing the problems of a pool out to students."""

from collections import Counter
from random import Random

from sqlmodel import Session, and_, col, select

from esop.course.courses import studies_in
from esop.course.tables import Assignment, Membership, PoolEntry, Variant


def deal_variants(session: Session, assignment_id: int) -> None:
    """Give each student who has none the rarest variant: in the course, and then in their group."""
    assignment = session.get_one(Assignment, assignment_id, with_for_update=True)
    entries = select(PoolEntry.problem_id).filter_by(assignment_id=assignment_id)
    pool = sorted(session.exec(entries))
    if len(pool) < 2:
        return
    theirs = and_(
        Variant.assignment_id == assignment_id, Variant.account_id == Membership.account_id
    )
    students = list(
        session.exec(
            select(Membership.account_id, Membership.group_id, Variant.problem_id)
            .outerjoin(Variant, theirs)
            .where(studies_in(assignment.course_id))
            .order_by(col(Membership.account_id))
        )
    )
    # Shuffled, or the same two students would share a variant in every assignment.
    Random(assignment_id).shuffle(students)
    in_course = Counter(problem for _, _, problem in students)
    in_group = Counter((group, problem) for _, group, problem in students)
    for account_id, group, held in sorted(students, key=lambda student: student[1] or 0):
        if held is None:
            *_, rarest = min((in_course[each], in_group[group, each], each) for each in pool)
            in_course[rarest] += 1
            in_group[group, rarest] += 1
            session.add(
                Variant(assignment_id=assignment_id, account_id=account_id, problem_id=rarest)
            )
