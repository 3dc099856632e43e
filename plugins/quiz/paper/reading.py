"""The table of a paper test, matched to a course's students."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from esop.contracts import InputError, Phrase
from esop.kit.assignments import Student
from esop.kit.matching import Clues, Directory
from esop.learning import Table
from esop.plugins.quiz.questions.model import Answer, Format, Kind, Option, Question, Text
from esop.plugins.quiz.questions.typed import read_number
from esop.plugins.quiz.setting.picking import check_size
from esop.plugins.quiz.sheets import columns
from esop.plugins.quiz.sheets.reading import Choices, Sheet, read_sheet

MOST_ANSWERS = 200_000


@dataclass(frozen=True)
class Line:
    row: int
    who: str  # as the table has it
    correct: int
    student: Student | None
    fault: Phrase | None


@dataclass(frozen=True)
class Paper:
    questions: Sequence[str]
    choices: Sequence[Choices]
    lines: Sequence[Line]
    unused: Sequence[str]  # columns
    keyed: bool


def read_paper(
    table: Table, key: Mapping[str, str] | None, options: str, students: Sequence[Student]
) -> Paper:
    check_size(width := len(columns.question_columns(table)))
    if width * len(table) > MOST_ANSWERS:
        phrase = Phrase(
            "A table may hold {limit} answers at most. Split it.", {"limit": MOST_ANSWERS}
        )
        raise InputError(phrase, table.name)
    if not columns.names_students(table):
        raise InputError(Phrase("Add a column “Student” with names, logins or IDs."), table.name)
    sheet, directory = read_sheet(table, key, options), Directory(students)
    correct = sheet.vectors.sum(axis=1).astype(int).tolist()
    lines: list[Line] = []
    seen: dict[Student, int] = {}
    named = zip(columns.read_students(table), columns.student_cells(table), strict=True)
    for row, (who, cells), count in zip(table.lines.tolist(), named, correct, strict=True):
        try:
            student = _find(directory, who, cells)
        except InputError as error:
            lines.append(Line(row, who, count, None, error.phrase))
            continue
        if (first := seen.setdefault(student, row)) != row:
            raise columns.repeated(table, row, student.name, first)
        lines.append(Line(row, who, count, student, None))
    unused = columns.unused_columns(table)
    return Paper(sheet.questions, sheet.choices or _scored(sheet), lines, unused, key is not None)


def make_question(name: str, choices: Choices, category: str) -> Question:
    """One that holds only the key, so that it can be corrected as any question's is."""
    if choices.options and all(len(each) == 1 for each in choices.key):
        used = {*"".join(choices.labels), *choices.options[:2]}
        kind, texts = Kind.SINGLE, [each for each in choices.options if each in used]
    elif not choices.options and all(read_number(each) is not None for each in choices.key):
        kind, texts = Kind.NUMERIC, list(choices.key)
    else:
        kind, texts = Kind.SHORT, list(choices.key)
    options = tuple(
        Option(Text(text.replace("*", r"\*"), Format.PLAIN), float(text in choices.key))
        for text in texts
    )
    return Question(kind, name, Text(name, Format.PLAIN), options, category=category, shuffle=False)


def make_answer(question: Question, label: str) -> Answer:
    """Two options where one is asked for earn nothing."""
    places = {option.text.source: place for place, option in enumerate(question.options)}
    if question.kind in (Kind.SINGLE, Kind.MULTIPLE) and set(label) <= places.keys():
        return Answer(tuple(sorted(places[sign] for sign in label)))
    return Answer(typed=label)


def _scored(sheet: Sheet) -> list[Choices]:
    return [Choices(("0", "1"), column.astype(int), ("1",), "10") for column in sheet.vectors.T]


def _find(directory: Directory, who: str, cells: Mapping[str, str]) -> Student:
    """A column "Student" may hold a login, an ID or a name."""
    login, name = cells["login"], cells["name"]
    if not login and directory.by_login(who) and not directory.by_name(who):
        login, name = who, ""
    elif not login and directory.by_number(who):
        return directory.find(Clues(number=who))
    return directory.find(Clues(name, login, group=cells["group"]))
