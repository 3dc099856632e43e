"""Whether each function has a comment of its own that says what it does."""

from collections import Counter

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Content

_WORTH_ADVICE = 4  # lines of code; a shorter function may speak for itself


class Documentation(Metric):
    title = Phrase("Documentation of functions")
    figures = {
        "documented": Figure(Phrase("Functions with a comment"), "higher", share=True),
        "words": Figure(Phrase("Words of comment for a function"), "higher"),
        "repeated": Figure(Phrase("Functions with a pasted comment"), "lower", share=True),
    }

    def measure(self, program: Program) -> Reading:
        texts, bare = [], []
        for file in program.files:
            for routine in file.routines:
                comments = file.comments_on(routine)
                text = " ".join(each.text for each in comments if each.content is Content.PROSE)
                given = not text and any(each.content is Content.STARTER for each in comments)
                # The opening comment speaks for `main`, and an override inherits its comment.
                inherits = file.texts[routine.first : routine.first + 2] == ["@", "Override"]
                if given or (not text and inherits) or routine.name in ("", "main"):
                    continue
                texts.append(text)
                if not text and file.lengths.get(routine, 0) >= _WORTH_ADVICE:
                    bare.append((file, routine))
        if not texts:
            return Reading({})
        written = Counter(filter(None, texts))
        values = {
            "documented": written.total() / len(texts),
            "words": sum(len(text.split()) for text in texts) / len(texts),
            "repeated": (written.total() - len(written)) / len(texts),
        }
        bare.sort(key=lambda each: -each[0].lengths[each[1]])
        advice = tuple(Advice(_explain(each.name), each.line, file.name) for file, each in bare)
        return Reading(values, advice)


def _explain(name: str) -> Phrase:
    return Phrase("Say in a comment what {name} does, takes and returns.", {"name": name})
