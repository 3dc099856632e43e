"""Importing a roster: a preview first, and then exactly what it showed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlmodel import Session, insert, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person
from esop.course.courses import place_to_change
from esop.course.database import Database
from esop.course.passwords import new_one_time_hash
from esop.course.people.groups import ensure_groups, regroup
from esop.course.people.roster_plan import Answers, Plan, Step, plan_roster
from esop.course.people.roster_reading import Entry
from esop.course.tables import Account, Membership, Role


@dataclass(frozen=True)
class Decision:
    """What the teacher made of a preview."""

    fingerprint: str  # of its plan
    answers: Answers = field(default_factory=dict)
    leaving: Collection[int] = ()  # those of its absent students who are to be removed


@dataclass(frozen=True)
class Outcome:
    added: int = 0
    changed: int = 0
    removed: int = 0


def preview_roster(db: Database, course_id: int, viewer: Person, entries: Sequence[Entry]) -> Plan:
    with db.reading() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        return plan_roster(session, course_id, viewer, entries, {})


def import_roster(
    db: Database,
    course_id: int,
    viewer: Person,
    entries: Sequence[Entry],
    decision: Decision,
    key: str,
    now: datetime,
) -> Outcome:
    """All or nothing. New accounts get slips under `key`; see `slips`."""
    with db.writing() as session:
        place_to_change(session, course_id, viewer, Role.TEACHER)
        plan = shown = plan_roster(session, course_id, viewer, entries, {})
        if decision.answers:
            plan = plan_roster(session, course_id, viewer, entries, decision.answers)
        _check_settled(plan)
        steps = [step for step in plan.steps if step.changes]
        leaving = {member.id for member in plan.absent}.intersection(decision.leaving)
        if (steps or leaving) and shown.fingerprint != decision.fingerprint:
            raise InputError(
                Phrase("The course has changed since this preview. Check it again, and import.")
            )

        groups = ensure_groups(session, course_id, [s.after.group for s in steps if s.after.group])
        newcomers = [step for step in steps if step.before is None]
        _enrol(session, course_id, newcomers, groups, key)
        known = {step.before.id: step for step in steps if step.before}
        for member in session.exec(select(Membership).filter_by(course_id=course_id)).all():
            if member.account_id in leaving:
                member.left_at = now
            elif step := known.get(member.account_id):
                member.number, member.left_at = step.after.number, None
                if step.before and step.before.name != step.after.name:
                    session.get_one(Account, member.account_id).name = step.after.name
        moves = {account_id: groups.get(step.after.group) for account_id, step in known.items()}
        regroup(session, course_id, moves, viewer, now)
    return Outcome(len(newcomers), len(known), len(leaving))


def _check_settled(plan: Plan) -> None:
    for step in plan.steps:
        who = step.entry.name or step.entry.login
        if step.fault:
            raise InputError(step.fault, who)
        if step.choices:
            raise InputError(Phrase("Say who this is, and import again."), who)


def _enrol(
    session: Session, course_id: int, steps: list[Step], groups: dict[str, int], key: str
) -> None:
    """In bulk, as a model object for each row would double the time that the lock is held."""
    accounts = [
        {"login": each.login, "name": each.name, "password_hash": new_one_time_hash(key)}
        for each in (step.after for step in steps if step.account_id is None)
    ]
    if accounts:
        session.execute(insert(Account), accounts)
    ids = dict(session.exec(select(Account.login, Account.id)).all())
    members = [
        {
            "course_id": course_id,
            "account_id": ids[step.after.login],
            "role": Role.STUDENT,
            "group_id": groups.get(step.after.group),
            "number": step.after.number,
            "home": step.account_id is None,
        }
        for step in steps
    ]
    if members:
        session.execute(insert(Membership), members)
