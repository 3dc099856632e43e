"""How much code there is, and how it is divided."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading, Value

_LONG = 40  # lines of code: about a screen


class Size(Metric):
    title = Phrase("Size of the program")
    figures = {
        "code_lines": Figure(Phrase("Lines of code")),
        "files": Figure(Phrase("Source files")),
        "routines": Figure(Phrase("Number of functions")),
        "routine_lines": Figure(Phrase("Mean lines in a function"), "lower"),
        "longest": Figure(Phrase("Lines in the longest function"), "lower"),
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
        values: dict[str, Value] = {
            "code_lines": sum(len(file.code_lines) for file in files),
            "files": len(files),
            "routines": len(routines),
        }
        if routines:
            values["routine_lines"] = sum(each[0] for each in routines) / len(routines)
            values["longest"] = routines[0][0]
        advice = tuple(
            Advice(_too_long(lines), line, name) for lines, name, line in routines if lines > _LONG
        )
        return Reading(values, advice)


def _too_long(lines: int) -> Phrase:
    return Phrase(
        "This function has {count} lines of code. Give its steps functions of their own.",
        {"count": lines},
    )
