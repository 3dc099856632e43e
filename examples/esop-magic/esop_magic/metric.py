"""A metric: numbers in the code that a name would explain."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Kind, ParsedFile, Token


def magic_numbers(file: ParsedFile) -> list[Token]:
    """All but 0, 1 and 2, and those that are being given a name."""
    return [
        token
        for before, token in zip(file.tokens, file.tokens[1:], strict=False)
        if token.kind is Kind.NUMBER
        and token.text not in ("0", "1", "2")
        and before.text not in ("=", ":=")
    ]


class MagicNumbers(Metric):
    title = Phrase("Magic numbers")
    figures = {"count": Figure(Phrase("Magic numbers"), better="lower")}

    def measure(self, program: Program) -> Reading:
        advice = tuple(
            Advice(Phrase("Give {number} a name.", {"number": token.text}), token.line, file.name)
            for file in program.files
            for token in magic_numbers(file)
        )
        return Reading({"count": len(advice)}, advice)
