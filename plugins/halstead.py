"""Halstead's measures, by one definition for all languages.

As in the paper, operators include separators, keywords and the names of procedures. A pair of
brackets, or `begin` with its `end`, is one operator.
"""

from math import log2

from radon.metrics import mi_compute

from esop.contracts import Figure, Metric, Phrase, Program, Reading, Value
from esop.syntax import Kind, ParsedFile

_CONSTANTS = frozenset({"true", "false", "null", "nullptr", "nil", "this", "True", "False", "None"})
_BEFORE_STATEMENT = frozenset({";", "begin", "then", "else", "do", "repeat", "procedure"})
_AFTER_STATEMENT = frozenset({";", "end", "else", "until"})


class Halstead(Metric):
    title = Phrase("Halstead's measures")
    figures = {
        "volume": Figure(Phrase("Volume"), "lower"),
        "difficulty": Figure(Phrase("Halstead difficulty"), "lower"),
        "effort": Figure(Phrase("Effort"), "lower"),
        "n1": Figure(Phrase("Distinct operators")),
        "n2": Figure(Phrase("Distinct operands")),
        "N1": Figure(Phrase("All operators")),
        "N2": Figure(Phrase("All operands")),
        "length": Figure(Phrase("Length")),
        "theoretical_length": Figure(Phrase("Theoretical length")),
        "gap": Figure(Phrase("Gap between the two lengths"), "lower", share=True),
        "maintainability": Figure(Phrase("Maintainability index"), "higher"),
    }

    def measure(self, program: Program) -> Reading:
        operators: list[str] = []
        operands: list[str] = []
        indices = []
        for file in (each for each in program.files if each.tokens):
            found = _split(file)
            indices.append(_maintainability(file, *found))
            operators += found[0]
            operands += found[1]
        n1, n2 = len(set(operators)), len(set(operands))
        length = len(operators) + len(operands)
        theoretical = sum(count * log2(count) for count in (n1, n2) if count)
        volume = length * log2(n1 + n2)
        values: dict[str, Value] = {
            "n1": n1,
            "n2": n2,
            "N1": len(operators),
            "N2": len(operands),
            "length": length,
            "theoretical_length": theoretical,
            "gap": abs(length - theoretical) / length,
            "volume": volume,
            "maintainability": sum(indices) / len(indices),
        }
        if n1 and n2:
            difficulty = n1 / 2 * len(operands) / n2
            values |= {"difficulty": difficulty, "effort": difficulty * volume}
        return Reading(values)


def _maintainability(file: ParsedFile, operators: list[str], operands: list[str]) -> float:
    """Radon's index of one file, from 0 to 100, without its bonus for comments."""
    volume = (len(operators) + len(operands)) * log2(len(set(operators)) + len(set(operands)))
    return float(mi_compute(volume, 1 + len(file.decisions), len(file.code_lines), 0))


def _split(file: ParsedFile) -> tuple[list[str], list[str]]:
    """The operators and the operands."""
    operators: list[str] = []
    operands: list[str] = []
    texts, partners = [*file.texts, ""], file.partners
    declared = {variable.at for variable in file.variables}  # C++'s `vector<int> row(n)`
    bare_calls = file.language == "pascal"  # such as `readln;`
    name, operator, keyword = Kind.NAME, Kind.OPERATOR, Kind.KEYWORD
    for at, token in enumerate(file.tokens):
        kind, text = token.kind, token.text
        if kind is name:
            called = (texts[at + 1] == "(" and at not in declared) or (
                bare_calls
                and texts[at - 1] in _BEFORE_STATEMENT
                and texts[at + 1] in _AFTER_STATEMENT
            )
            (operators if called else operands).append(text)
        elif kind is not operator and (kind is not keyword or text in _CONSTANTS):
            operands.append(text)
        elif partners[at] >= at:
            operators.append(text)
    return operators, operands
