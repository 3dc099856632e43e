"""The structure of the languages with braces: C, C++, Java and JavaScript."""

from collections.abc import Sequence

from esop.syntax import declarations, javascript
from esop.syntax.brackets import find_stop, padded
from esop.syntax.dialects import words
from esop.syntax.lizard_routines import find_routines
from esop.syntax.model import Block, Kind, Structure, Token, find_owners

_DECISIONS = words("if for while case catch and or && || ? ?? &&= ||= ??=")
_BLOCKS = words("if for while switch do")
# JavaScript may leave out the semicolon before a statement.
_STOPS = _BLOCKS | words("; else let var")


def read(
    tokens: Sequence[Token], plain: Sequence[str], partners: Sequence[int], language: str
) -> Structure:
    texts = padded(plain)
    if language == "javascript":
        routines = javascript.find_routines(tokens, texts, partners)
        owners = find_owners(routines, len(tokens))
        variables = javascript.find_variables(tokens, texts, partners, routines)
        not_decisions = set()
    else:
        routines = find_routines(tokens, texts, partners, language)
        owners = find_owners(routines, len(tokens))
        reader = declarations.Reader(tokens, texts, partners, owners)
        variables = reader.variables()
        not_decisions = reader.references() if language == "cpp" else reader.wildcards()
    decisions = [
        at
        for at, text in enumerate(plain)
        if text in _DECISIONS and tokens[at].kind is not Kind.NAME and at not in not_decisions
    ]
    return Structure(routines, owners, decisions, _blocks(tokens, plain, partners), variables)


def _blocks(tokens: Sequence[Token], plain: Sequence[str], partners: Sequence[int]) -> list[Block]:
    texts = padded(plain)
    ends: dict[int, int] = {}  # of each structured statement, by its keyword
    blocks: dict[int, int] = {}

    def end_of(at: int) -> int:
        if at >= len(plain):
            return len(plain) - 1
        if texts[at] == "{":
            return partners[at]
        if at in ends:
            return ends[at]
        stop = find_stop(texts, partners, at, _STOPS)
        return stop if texts[stop] == ";" else stop - 1

    heads = [at for at, text in enumerate(plain) if text in _BLOCKS]
    for at in reversed(heads):  # backwards, so that inner ends are known
        if tokens[at].kind is Kind.NAME:
            continue
        head = at + 1 + (texts[at + 1] in ("constexpr", "await"))
        body = partners[head] + 1 if texts[head] == "(" and texts[at] != "do" else head
        blocks[at] = ends[at] = end = end_of(body)
        if texts[at] == "do" and texts[end + 1] == "while":
            ends[at] = blocks.pop(end + 1, end)
        elif texts[at] == "if" and texts[end + 1] == "else":
            ends[at] = end_of(end + 2)
            if texts[end + 2] != "if":
                blocks[end + 1] = ends[at]
    return [Block(*each) for each in sorted(blocks.items())]
