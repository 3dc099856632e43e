"""The routines and variables of JavaScript. Lizard's reader for it takes only its own tokens."""

from collections.abc import Iterator, Sequence

from esop.syntax.brackets import statement_ends
from esop.syntax.dialects import words
from esop.syntax.model import Kind, Role, Routine, Token, Variable

_STOPS = words("; , const let var if for while do switch return try")
_MODIFIERS = words("async static get set function * export default const let var")
_DECLARES = words("const let var")


def find_routines(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int]
) -> list[Routine]:
    ends = _expression_ends(tokens, texts, partners)
    routines = []
    for at in range(1, len(tokens) - 1):
        if texts[at] == "=>":
            first, name = min(at - 1, partners[at - 1]), None
            last = partners[at + 1] if texts[at + 1] == "{" else max(at, ends[at + 1])
            body = at + (texts[at + 1] == "{")
        elif texts[at] == "{" and texts[at - 1] == ")" and partners[at - 1] > 0:
            first, body, last = partners[at - 1] - 1, at, partners[at]
            name = first if tokens[first].kind is Kind.NAME and texts[first - 1] != "." else None
            if name is None and texts[first] not in ("function", "*"):
                continue
        else:
            continue
        line = tokens[first].line
        first = _with_modifiers(texts, first)
        if name is None and texts[first - 1] in ("=", ":") and tokens[first - 2].kind is Kind.NAME:
            name = first - 2
            first = _with_modifiers(texts, name)
        routines.append(Routine("" if name is None else texts[name], line, first, body, last))
    return sorted(routines, key=lambda routine: (routine.first, -routine.last))


def _with_modifiers(texts: Sequence[str], at: int) -> int:
    while texts[at - 1] in _MODIFIERS:
        at -= 1
    return at


def _expression_ends(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int]
) -> list[int]:
    """A name that opens a line after a finished value starts a statement, semicolon or none."""
    marked = list(texts[: len(tokens)])
    for at in range(1, len(tokens)):
        before, token = tokens[at - 1], tokens[at]
        finished = before.kind is not Kind.OPERATOR or partners[at - 1] < at - 1
        if finished and token.line > before.line and token.kind in (Kind.NAME, Kind.KEYWORD):
            marked[at] = ";"
    return statement_ends(marked, partners, _STOPS)


def find_variables(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int], routines: list[Routine]
) -> list[Variable]:
    ends = _expression_ends(tokens, texts, partners)
    found: dict[int, Role] = {}

    def listed(at: int) -> Iterator[int]:
        """The names of `a, [b, c] = …, ...d`, to one level of brackets."""
        while at < len(tokens) and texts[at] not in _DECLARES:
            at += texts[at] == "..."
            if texts[at] in ("[", "{"):
                inner = at + 1
                while inner < partners[at]:
                    if texts[inner + 1] in (",", "]", "}", "=") and texts[inner - 1] != "=":
                        yield inner
                    inner = max(inner, partners[inner]) + 1
            elif at < len(tokens):
                yield at
            if at >= len(tokens) or partners[at] < at:
                return
            at = ends[partners[at] + 1] + 2
            if texts[at - 1] != ",":
                return

    for at, token in enumerate(tokens):
        if token.text in _DECLARES and token.kind is Kind.KEYWORD:
            role = Role.COUNTER if texts[at - 2] == "for" else Role.VARIABLE
            found.update(dict.fromkeys(listed(at + 1), role))
    for routine in routines:
        end = routine.body - 1 - (texts[routine.body - 1] == "=>")
        names = listed(partners[end] + 1) if texts[end] == ")" else [end]
        found.update(dict.fromkeys(names, Role.PARAMETER))
    return [Variable(at, found[at]) for at in sorted(found) if tokens[at].kind is Kind.NAME]
