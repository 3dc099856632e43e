"""What importing a roster would do. Nothing here writes."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from sqlmodel import Session, col, select

from esop.contracts import InputError, Phrase
from esop.course.accounts import Person, checked_login, checked_name
from esop.course.courses import group_names
from esop.course.people.directory import Member, load_members, members_query
from esop.course.people.keeping import kept_by, taught_by
from esop.course.people.members import checked_number, someone_elses
from esop.course.people.names import are_alike, have_a_word_in_common, make_login, words_of
from esop.course.people.roster_matching import NameIndex, match_roster
from esop.course.people.roster_reading import Entry
from esop.course.tables import Account, Membership, Role

Answers = Mapping[int, int | None]  # by an entry's place: the account that it is, or None if new

_SPOILT_NAME = re.compile(r"^#[\w/]+[!?]?$|\?\?|\ufffd")  # a formula's error, or a wrong encoding
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Step:
    """What becomes of one row."""

    entry: Entry
    after: Entry  # the student as they will be
    before: Member | None = None  # None for a newcomer to the course
    account_id: int | None = None  # None if an account is to be made
    choices: list[Member] = field(default_factory=list)  # the row may be any of these
    fault: Phrase | None = None
    namesake: bool = False  # of another row, with nothing to tell the two apart

    @property
    def changes(self) -> bool:
        was = self.before
        return was is None or (
            was.role is Role.STUDENT
            and (was.left or self.after != Entry(was.name, was.login, was.group, was.number))
        )


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    absent: list[Member]  # of the roster's groups, but not in it
    elsewhere: int  # students of other groups, whom it does not concern

    @property
    def fingerprint(self) -> str:
        """Changes if the course does in a way that matters, between a preview and its import."""
        seen = [(s.after.login, s.account_id, [each.id for each in s.choices]) for s in self.steps]
        return sha256(repr(seen).encode()).hexdigest()


def plan_roster(
    session: Session, course_id: int, viewer: Person, entries: Sequence[Entry], answers: Answers
) -> Plan:
    # A row with a login or an ID that stands twice is one student.
    entries = list({(e if e.login or e.number else n): e for n, e in enumerate(entries)}.values())
    members = load_members(session, members_query(course_id))
    matching = match_roster(entries, members)
    planner = _Planner(session, course_id, viewer, entries)
    steps = []
    for place, entry in enumerate(entries):
        member, choices = matching.sure.get(place), matching.doubtful.get(place, [])
        if choices and place in answers:
            member = next((each for each in choices if each.id == answers[place]), None)
            choices = []
        try:
            steps.append(replace(planner.step(entry, member), choices=choices))
        except InputError as error:
            account_id = member.id if member else None
            steps.append(Step(entry, entry, member, account_id, fault=error.phrase))

    groups = {step.after.group.casefold() for step in steps}
    listed = {step.account_id for step in steps} | {m.id for step in steps for m in step.choices}
    rest = [m for m in members if m.role is Role.STUDENT and not m.left and m.id not in listed]
    absent = [member for member in rest if member.group.casefold() in groups]
    return Plan(steps, absent, len(rest) - len(absent))


class _Planner:
    """Plans row after row, and remembers what the earlier rows have taken."""

    def __init__(
        self,
        session: Session,
        course_id: int,
        viewer: Person,
        entries: Sequence[Entry],
    ) -> None:
        accounts = session.exec(select(Account.login, Account.id, Account.name))
        self.accounts = {login: (account_id, name) for login, account_id, name in accounts}
        self.taken = {*self.accounts, *(entry.login for entry in entries)}
        in_course = select(Account.id).join(Membership).where(Membership.course_id == course_id)
        self.kept = set(session.exec(in_course.where(kept_by(viewer))))
        self.groups = {name.casefold(): name for name in group_names(session, course_id).values()}
        acquaintances = members_query().where(
            col(Membership.course_id).in_(taught_by(viewer)),
            col(Membership.role) == Role.STUDENT,
            col(Account.id).not_in(in_course.correlate(None)),
        )
        self.acquaintances = NameIndex(load_members(session, acquaintances))
        self.likenesses = Counter(map(_likeness, entries))
        self.rows: dict[tuple[str, str], int] = {}  # where each login and ID was first met

    def step(self, entry: Entry, member: Member | None) -> Step:
        _check(entry)
        group = self.groups.setdefault(entry.group.casefold(), entry.group)
        step = self._known(entry, member, group) if member else self._newcomer(entry, group)
        for key in (("login", step.after.login), ("number", entry.number)):
            if key[1] and key in self.rows:
                clash: dict[str, str | int] = {"value": key[1], "row": self.rows[key]}
                raise InputError(Phrase("Row {row} has {value} too. Correct one of them.", clash))
            self.rows[key] = entry.row
        return step

    def _known(self, entry: Entry, member: Member, group: str) -> Step:
        name = entry.name or member.name
        if not have_a_word_in_common(name, member.name):
            raise InputError(
                Phrase(
                    "This login or ID belongs to {name}. Correct the row, or rename that "
                    "student on the People page.",
                    {"name": member.name},
                )
            )
        if member.id not in self.kept or set(words_of(name)) <= set(words_of(member.name)):
            name = member.name
        same_number = not entry.number or entry.number == member.number.lstrip("0")
        number = member.number if same_number else entry.number
        after = Entry(name, member.login, group or member.group, number)
        return Step(entry, after, member, member.id)

    def _newcomer(self, entry: Entry, group: str) -> Step:
        name, login = checked_name(entry.name), entry.login or self._known_login(entry)
        account_id = None
        if login in self.accounts:
            account_id, name = self.accounts[login]
            if not are_alike(name, entry.name):
                raise InputError(someone_elses(login))
        login = login or make_login(name, self.taken)
        self.taken.add(login)
        after, namesake = Entry(name, login, group, entry.number), self._has_namesake(entry)
        return Step(entry, after, account_id=account_id, namesake=namesake)

    def _known_login(self, entry: Entry) -> str:
        """That of the teacher's student in another course, by their name and their ID or group."""
        logins = {
            each.login
            for each in self.acquaintances.alike(entry.name)
            if (
                each.number == entry.number
                if each.number and entry.number
                else entry.group and each.group.casefold() == entry.group.casefold()
            )
        }
        return logins.pop() if len(logins) == 1 and not self._has_namesake(entry) else ""

    def _has_namesake(self, entry: Entry) -> bool:
        return self.likenesses[_likeness(entry)] > 1


def _likeness(entry: Entry) -> tuple[object, ...]:
    return words_of(entry.name), entry.group.casefold(), entry.login, entry.number


def _check(entry: Entry) -> None:
    for name in filter(None, (entry.name, entry.group)):
        if _SPOILT_NAME.search(checked_name(name)):
            spoilt = Phrase(
                "{name} is no name. Correct the cell, and save the file as .xlsx.", {"name": name}
            )
            raise InputError(spoilt)
    if entry.login:
        checked_login(entry.login)
    if _ROUNDED_NUMBER.fullmatch(checked_number(entry.number)):
        raise InputError(
            Phrase(
                "Excel has rounded the ID to {number}. Format the column as text, and type it "
                "again.",
                {"number": entry.number},
            )
        )
