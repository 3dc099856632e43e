"""Whether each function has a comment of its own that says what it does."""

import re

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Content, ParsedFile, Routine

_WORTH_ADVICE = 4  # lines of code; a shorter function may speak for itself
_RESULT = re.compile(r"return|result|возвра|верн[её]т|результат", re.IGNORECASE)


class Documentation(Metric):
    title = Phrase("Documentation of functions")
    figures = {
        "documented": Figure(Phrase("Functions with a comment"), "higher", share=True),
        "results": Figure(Phrase("Results explained"), "higher", share=True),
        "words": Figure(Phrase("Words of comment for a function"), "higher"),
        "repeated": Figure(Phrase("Functions with a pasted comment"), "lower", share=True),
    }

    def measure(self, program: Program) -> Reading:
        texts, bare, results = [], [], []
        for file in program.files:
            returning = _returning(file)
            for routine in file.routines:
                comments = file.comments_on(routine)
                text = " ".join(each.text for each in comments if each.content is Content.PROSE)
                given = not text and any(each.content is Content.STARTER for each in comments)
                # The opening comment speaks for `main`, and an override inherits its comment.
                inherits = file.texts[routine.first : routine.first + 2] == ["@", "Override"]
                if given or (not text and inherits) or routine.name in ("", "main"):
                    continue
                texts.append(text)
                if routine in returning:
                    results.append(bool(_RESULT.search(text)))
                if not text and file.lengths.get(routine, 0) >= _WORTH_ADVICE:
                    bare.append((file, routine))
        if not texts:
            return Reading({})
        written = list(filter(None, texts))
        values = {
            "documented": len(written) / len(texts),
            "results": sum(results) / len(results) if results else None,
            "words": sum(len(text.split()) for text in texts) / len(texts),
            "repeated": (len(written) - len(set(written))) / len(texts),
        }
        bare.sort(key=lambda each: -each[0].lengths[each[1]])
        advice = tuple(Advice(_explain(each.name), each.line, file.name) for file, each in bare)
        return Reading(values, advice)


def _returning(file: ParsedFile) -> set[Routine | None]:
    """The routines that give a result."""
    if file.language == "pascal":
        return {each for each in file.routines if file.texts[each.first] == "function"}
    tokens = file.tokens
    return {
        file.owners[at]
        for at, text in enumerate(file.texts[:-1])
        if text == "return"
        and tokens[at + 1].line == tokens[at].line
        and tokens[at + 1].text != ";"
    }


def _explain(name: str) -> Phrase:
    return Phrase("Say in a comment what “{name}” does, takes and returns.", {"name": name})
