"""Code that does nothing. It is told by names alone, so a doubtful case is let pass."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from esop.contracts import Advice, Figure, Metric, Phrase, Program, Reading
from esop.syntax import Content, ParsedFile, Role

_NAME = re.compile(r"\w+")
_JUMPS = frozenset({"return", "break", "continue", "throw", "raise"})
_MAY_FOLLOW = frozenset({"}", "case", "default", "function", ";"})
# The language or its library calls these.
_CALLED_FOR_US = frozenset(
    {"", "main", "constructor", "toString", "equals", "hashCode", "compareTo", "compare", "run"}
)


class DeadCode(Metric):
    title = Phrase("Dead code")
    figures = {
        "density": Figure(Phrase("Dead places in 100 lines"), "lower"),
        "unused_variables": Figure(Phrase("Unused variables"), "lower"),
        "unused_routines": Figure(Phrase("Unused functions"), "lower"),
        "unreachable": Figure(Phrase("Unreachable statements"), "lower"),
        "commented_out": Figure(Phrase("Pieces of commented-out code"), "lower"),
    }

    def measure(self, program: Program) -> Reading:
        in_macros = {
            word
            for file in program.files
            for each in file.directives
            for word in _NAME.findall(each.text)
        }
        uses = Counter(chain(in_macros, *(file.texts for file in program.files)))
        runs = any(map(_has_a_start, program.files))  # or else tests call its functions
        found: dict[str, list[Advice]] = {name: [] for name in self.figures if name != "density"}
        for file in program.files:
            found["unreachable"] += _unreachable(file)
            found["unused_variables"] += _unused_variables(file, uses, in_macros)
            found["unused_routines"] += _unused_routines(file, uses) if runs else ()
            found["commented_out"] += _commented_out(file)
        counts = {name: len(places) for name, places in found.items()}
        lines = sum(len(file.code_lines) for file in program.files)
        advice = tuple(each for places in found.values() for each in places[:2])
        return Reading({**counts, "density": 100 * sum(counts.values()) / lines}, advice)


def _has_a_start(file: ParsedFile) -> bool:
    if file.language in ("python", "javascript"):
        top = (span for span in file.line_spans.values() if not file.owners[span.start])
        lines = (file.texts[span.start : span.stop] for span in top)
        return any("(" in line and line[0] != "class" for line in lines)
    return file.language in ("java", "pascal") or any(e.name == "main" for e in file.routines)


def _unused_variables(
    file: ParsedFile, uses: Counter[str], in_macros: set[str]
) -> Iterator[Advice]:
    """Those never named again: a local one in its outermost routine, any other in the program."""
    scopes: dict[int, Counter[str]] = {}  # by each routine's first token
    reach = -1
    for routine in file.routines:
        if routine.first > reach:
            reach, counts = routine.last, Counter(file.texts[routine.first : routine.last + 1])
        scopes[routine.first] = counts
    for at, role in file.variables:
        name, owner = file.texts[at], file.owners[at]
        if role is not Role.VARIABLE or name[0] == "_" or name in in_macros:
            continue
        is_local = owner and file.texts[at - 1] != "." and scopes[owner.first][name] == 1
        if is_local or uses[name] == 1:
            phrase = Phrase("“{name}” is never used. Remove it.", {"name": name})
            yield Advice(phrase, file.tokens[at].line, file.name)


def _unused_routines(file: ParsedFile, uses: Counter[str]) -> Iterator[Advice]:
    for routine in file.routines:
        name = routine.name
        hooked = name in _CALLED_FOR_US or name[:2] == "__" or file.texts[routine.first] == "@"
        if uses[name] == 1 and name.isidentifier() and not hooked:
            phrase = Phrase("“{name}” is never called.", {"name": name})
            yield Advice(phrase, routine.line, file.name)


def _unreachable(file: ParsedFile) -> Iterator[Advice]:
    """The line after a jump that has a line to itself, if both are in one block."""
    tokens, texts = file.tokens, file.texts
    for jump in [span for span in file.line_spans.values() if texts[span.start] in _JUMPS]:
        at, following = jump.start, jump.stop
        if following == len(texts) or file.language == "pascal":  # its jumps are mere names
            continue
        if file.language == "python":
            is_level = tokens[at].column == tokens[following].column
            dead = is_level and max(file.partners[at:following]) < following
        else:
            is_whole = texts[jump[-1]] == ";" and {"{", "}"}.isdisjoint(texts[at:following])
            is_entry = texts[following] in _MAY_FOLLOW or ":" in texts[following : following + 2]
            dead = is_whole and texts[at - 1] in (";", "{", "}") and not is_entry
        if dead:
            yield Advice(Phrase("This line can never run."), tokens[following].line, file.name)


def _commented_out(file: ParsedFile) -> Iterator[Advice]:
    last = -1
    for comment in file.comments:
        if comment.content is Content.CODE:
            if comment.line > last + 1:
                yield Advice(Phrase("Remove this commented-out code."), comment.line, file.name)
            last = comment.last_line
