"""Whether the names that the author chose say something, and are written in one way."""

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Role, is_meaningful, words_of

_CUSTOMARY = frozenset("ijknmxyz")  # indices, sizes and coordinates


class Naming(Metric):
    title = Phrase("Names in the code")
    figures = {
        "meaningful": Figure(Phrase("Meaningful names"), "higher", share=True),
        "length": Figure(Phrase("Mean length of a name")),
        "consistent": Figure(Phrase("Names in one style"), "higher", share=True),
    }

    def measure(self, program: Program) -> Reading:
        places: dict[str, tuple[int, str]] = {}  # where each name first stands
        for file in program.files:
            for at, role in file.variables:
                if role is not Role.COUNTER:
                    places.setdefault(file.texts[at], (file.tokens[at].line, file.name))
            for routine in file.routines:
                if routine.name not in ("", "main"):
                    places.setdefault(routine.name, (routine.line, file.name))
        if not places:
            return Reading({})
        vague = [name for name in places if not is_meaningful(name) and name not in _CUSTOMARY]
        styles = {name: style for name in places if (style := _style(name))}
        used = list(styles.values())
        usual = max(dict.fromkeys(used), key=used.count, default=None)
        odd = [name for name, style in styles.items() if style != usual]
        values = {
            "meaningful": 1 - len(vague) / len(places),
            "length": sum(map(len, places)) / len(places),
            "consistent": 1 - len(odd) / len(styles) if styles else None,
        }
        advice = [Advice(_rename(name), *places[name]) for name in vague[:3]]
        if odd:
            example = next(name for name, style in styles.items() if style == usual)
            phrase = Phrase(
                "“{name}” is written in another style than “{example}”. Keep to one.",
                {"name": odd[0], "example": example},
            )
            advice.append(Advice(phrase, *places[odd[0]]))
        return Reading(values, tuple(advice))


def _style(name: str) -> str | None:
    """How it joins its words. Constants and single words fit any style."""
    if name.isupper() or name.startswith("__") or len(words_of(name)) < 2:
        return None
    if "_" in name.strip("_"):
        return "snake"
    return None if name.islower() else "camel"


def _rename(name: str) -> Phrase:
    return Phrase(
        "The name “{name}” says little. Choose one that tells its purpose.", {"name": name}
    )
