"""Finds the student that a row of a teacher's table stands for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from esop.contracts import InputError, Phrase
from esop.course.gradebook.students import Student
from esop.course.people.names import have_a_word_in_common, words_of
from esop.tables import tidy


@dataclass(frozen=True)
class Clues:
    name: str = ""
    login: str = ""
    number: str = ""
    group: str = ""  # only tells namesakes apart


def fold(text: str) -> str:
    return tidy(text).casefold().replace("ё", "е")


class Directory:
    def __init__(self, students: Iterable[Student]) -> None:
        self._logins: dict[str, set[Student]] = defaultdict(set)
        self._numbers: dict[str, set[Student]] = defaultdict(set)
        self._words: dict[str, set[Student]] = defaultdict(set)
        self._names: dict[int, tuple[str, ...]] = {}
        for student in students:
            self._logins[fold(student.login)].add(student)
            self._numbers[fold(student.number).lstrip("0")].add(student)
            self._names[student.id] = words_of(student.name)
            for word in self._names[student.id]:
                self._words[word].add(student)

    def by_login(self, login: str) -> set[Student]:
        return self._logins.get(fold(login), set())

    def by_number(self, number: str) -> set[Student]:
        """Excel drops leading zeros, so they count only where two IDs differ in nothing else."""
        alike = {each for each in self._numbers.get(fold(number).lstrip("0"), ()) if each.number}
        return {each for each in alike if fold(each.number) == fold(number)} or alike

    def by_name(self, name: str) -> set[Student]:
        """Its words in any order. Failing that, without a patronymic or with initials."""
        words = words_of(name)
        holders = [self._words.get(word, set()) for word in words if len(word) > 1]
        found = set.intersection(*holders) if holders else set()
        whole = {each for each in found if self._names[each.id] == words}
        return whole or {each for each in found if _shortens(words, self._names[each.id])}

    def find(self, clues: Clues) -> Student:
        """Raise `InputError` unless the clues agree on exactly one student."""
        named = self.by_name(clues.name)
        found = [named] if named else []  # a misspelt name does not outweigh a login or an ID
        if clues.login:
            found.append(self.by_login(clues.login))
        if clues.number:
            unnumbered = {each for each in set().union(*found) if not each.number}
            found.append(self.by_number(clues.number) or unnumbered)
        if not any(found):
            raise InputError(Phrase("Nobody in this course has that name, login or ID."))
        agreed = set.intersection(*found)
        if clues.name:
            agreed = {each for each in agreed if have_a_word_in_common(clues.name, each.name)}
        if not agreed:
            raise InputError(Phrase("The name, login and ID are not those of one student."))
        if len(agreed) > 1 and clues.group:
            agreed = {each for each in agreed if fold(each.group or "") == fold(clues.group)}
        if len(agreed) != 1:
            raise InputError(Phrase("Several students fit. Add a column of logins, IDs or groups."))
        return agreed.pop()


def _shortens(words: tuple[str, ...], full: tuple[str, ...]) -> bool:
    unused = list(full)
    for word in sorted(words, key=len, reverse=True):
        match = next((each for each in unused if word in (each, each[0])), None)
        if match is None:
            return False
        unused.remove(match)
    return len(words) > 1
