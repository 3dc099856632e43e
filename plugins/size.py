"""How much code there is, and how it is divided."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading, Value
from esop.syntax import Role

_LONG = 40  # lines of code: about a screen
_ABSTRACT = {"cpp": "virtual", "java": "abstract", "pascal": "abstract", "python": "abstractmethod"}


class Size(Metric):
    title = Phrase("Size of the program")
    figures = {
        "code_lines": Figure(Phrase("Lines of code")),
        "own_lines": Figure(Phrase("Lines of code beyond the starter")),
        "files": Figure(Phrase("Source files")),
        "routines": Figure(Phrase("Number of functions")),
        "routine_lines": Figure(Phrase("Mean lines in a function"), "lower"),
        "longest": Figure(Phrase("Lines in the longest function"), "lower"),
        "parameters": Figure(Phrase("Mean parameters of a function"), "lower"),
        "abstract": Figure(Phrase("Abstract classes and methods")),
    }

    def measure(self, program: Program) -> Reading:
        files = [file for file in program.files if file.tokens]
        routines = [
            (lines, file.name, routine.line)
            for file in files
            for routine, lines in file.lengths.items()
            if routine
        ]
        routines.sort(key=lambda each: -each[0])
        given = {line.strip() for file in program.starter for line in file.lines}
        code_lines = sum(len(file.code_lines) for file in files)
        kept = sum(
            file.lines[line - 1].strip() in given
            for file in files
            if given
            for line in file.code_lines
        )
        values: dict[str, Value] = {
            "code_lines": code_lines,
            "own_lines": code_lines - kept,
            "files": len(files),
            "routines": len(routines),
        }
        if routines:
            values["routine_lines"] = sum(each[0] for each in routines) / len(routines)
            values["longest"] = routines[0][0]
            roles = [variable.role for file in files for variable in file.variables]
            values["parameters"] = roles.count(Role.PARAMETER) / len(routines)
        if marks := [
            (file, _ABSTRACT[file.language]) for file in files if file.language in _ABSTRACT
        ]:
            values["abstract"] = sum(file.texts.count(mark) for file, mark in marks)
        advice = tuple(
            Advice(_too_long(lines), line, name) for lines, name, line in routines if lines > _LONG
        )
        return Reading(values, advice)


def _too_long(lines: int) -> Phrase:
    return Phrase(
        "This function has {count} lines of code. Give its steps functions of their own.",
        {"count": lines},
    )
