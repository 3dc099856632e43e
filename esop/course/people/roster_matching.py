"""Which student of the course each row of a roster is. Where that is in doubt, it is asked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from esop.course.people.directory import Member
from esop.course.people.names import are_alike, words_of
from esop.course.people.roster_reading import Entry

_CHOICES_OFFERED = 10


@dataclass(frozen=True)
class Matching:
    """Both are keyed by an entry's place in the roster. An entry in neither is a newcomer."""

    sure: dict[int, Member] = field(default_factory=dict)
    doubtful: dict[int, list[Member]] = field(default_factory=dict)


class NameIndex:
    """Finds the members whose names are alike, without comparing everyone with everyone."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._by_pair: dict[tuple[str, ...], list[Member]] = defaultdict(list)
        for member in members:
            for pair in _pairs(member.name):
                self._by_pair[pair].append(member)

    def alike(self, name: str) -> list[Member]:
        lists = (self._by_pair.get(pair, ()) for pair in _pairs(name))
        near = {member.id: member for members in lists for member in members}
        return [near[each] for each in sorted(near) if are_alike(name, near[each].name)]


def match_roster(entries: Sequence[Entry], members: Sequence[Member]) -> Matching:
    matching = Matching()
    by_login = {member.login: member for member in members}
    by_number = {member.number: member for member in members if member.number}
    for place, entry in enumerate(entries):
        if member := by_login.get(entry.login) or by_number.get(entry.number):
            matching.sure[place] = member

    claimed = {member.id for member in matching.sure.values()}
    index = NameIndex(members)
    listed_groups = {entry.group.casefold() for entry in entries}
    namesakes: dict[tuple[Entry, tuple[str, ...]], list[int]] = defaultdict(list)
    for place, entry in enumerate(entries):
        if place not in matching.sure:
            key = Entry("", entry.login, entry.group.casefold(), entry.number)
            namesakes[key, words_of(entry.name)].append(place)

    def candidates(entry: Entry) -> list[Member]:
        free = (each for each in index.alike(entry.name) if each.id not in claimed)
        return [each for each in free if not _numbers_differ(entry.number, each.number)]

    # The closest likeness goes first, so that a looser one cannot take its student.
    for exactly, in_place in ((True, True), (False, True), (True, False)):
        for (key, words), places in namesakes.items():
            if key.login or not places:  # a new login may well be a new person
                continue
            found = [
                member
                for member in candidates(entries[places[0]])
                if (not exactly or words_of(member.name) == words)
                and (_stays(key, member) if in_place else member.group.casefold() in listed_groups)
            ]
            present = [member for member in found if not member.left]
            found = present if len(present) >= len(places) else found
            # More students than rows: one has gone, and nothing says which.
            if len(found) <= len(places):
                for member in found:
                    matching.sure[places.pop(0)] = member
                    claimed.add(member.id)

    for places in namesakes.values():
        for place in places:
            if found := candidates(entries[place]):
                matching.doubtful[place] = found[:_CHOICES_OFFERED]
    return matching


def _stays(key: Entry, member: Member) -> bool:
    same_number = bool(key.number and member.number)  # those that differ are no candidates
    return same_number or not (key.group and member.group) or member.group.casefold() == key.group


def _numbers_differ(one: str, other: str) -> bool:
    """Excel drops leading zeros when it opens a CSV file, so they do not count."""
    return bool(one and other) and one.lstrip("0") != other.lstrip("0")


def _pairs(name: str) -> Iterator[tuple[str, ...]]:
    words = sorted(set(words_of(name)))[:6]
    return combinations(words, min(2, len(words)))
