"""The structure of Pascal, for which lizard has no reader."""

from collections.abc import Iterator, Sequence

from esop.syntax.brackets import padded, pair, statement_ends
from esop.syntax.dialects import words
from esop.syntax.model import Block, Kind, Role, Routine, Structure, Token, Variable, find_owners

_CLOSERS = {"(": ")", "[": "]", "repeat": "until"} | dict.fromkeys(
    words("begin case try asm record class object"), "end"
)
_MARKS = frozenset({*_CLOSERS, *_CLOSERS.values()})
_DECISIONS = words("if for while repeat and or on")
_HEADINGS = words("procedure function constructor destructor")
_SECTIONS = _HEADINGS | words("var const type begin label implementation uses")


def pair_words(plain: Sequence[str]) -> list[int]:
    """Pair brackets, and `end` and `until` with the words that they close."""
    texts = padded(plain)
    marks = []
    in_records = 0
    for at, text in enumerate(plain):
        if text not in _MARKS or (text == "case" and in_records):  # a variant shares its `end`
            continue
        if text in ("class", "object") and not _has_members(texts, at):
            continue
        if text == "record" or (text == "end" and in_records):
            in_records += 1 if text == "record" else -1
        marks.append((at, text))
    return pair(marks, _CLOSERS, len(plain))


def _has_members(texts: Sequence[str], at: int) -> bool:
    only_named = texts[at + 1] in (";", "of") or texts[at + 3 : at + 5] == [")", ";"]
    return texts[at - 1] in ("=", "packed") and not only_named


def read(tokens: Sequence[Token], plain: Sequence[str], partners: Sequence[int]) -> Structure:
    texts = padded(plain)
    decisions = [at for at, text in enumerate(plain) if text in _DECISIONS]
    for at, text in enumerate(plain):
        if text == "case":
            decisions += _labels(texts, partners, at)
        elif text == "except" and texts[at + 1] != "on":
            decisions.append(at)
    routines = sorted(_routines(tokens, texts, partners), key=lambda routine: routine.first)
    variables = list(_variables(tokens, texts, partners))
    owners = find_owners(routines, len(tokens))
    return Structure(routines, owners, sorted(decisions), _blocks(plain, partners), variables)


def _labels(texts: Sequence[str], partners: Sequence[int], case: int) -> Iterator[int]:
    at = case + 1
    while at < partners[case]:
        if texts[at] == ":":
            yield at
        at = max(at, partners[at]) + 1


def _routines(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int]
) -> Iterator[Routine]:
    """Each body belongs to the latest heading that still lacks one."""
    headings: list[int] = []
    at = 0
    while at < len(tokens):
        text = texts[at]
        if text in _HEADINGS and texts[at - 1] not in ("=", ":", "to", "of"):
            headings.append(at)
        elif text in ("begin", "asm") and headings:
            first = headings.pop()
            name = texts[first + 3 if texts[first + 2] == "." else first + 1]
            yield Routine(name, tokens[first].line, first, at, partners[at])
        elif text == "implementation":
            headings.clear()
        elif text.lower() in ("forward", "external") and texts[at - 1] == ";" and headings:
            headings.pop()
        at = max(at, partners[at]) + 1


def _blocks(plain: Sequence[str], partners: Sequence[int]) -> list[Block]:
    texts = padded(plain)
    simple = statement_ends(plain, partners, words("; else"))
    heads = statement_ends(plain, partners, words("; then do"))
    ends: dict[int, int] = {}  # of each structured statement, by its keyword
    blocks = []

    def end_of(at: int) -> int:
        return ends.get(at, simple[min(at, len(plain))])

    for at in range(len(plain) - 1, -1, -1):  # backwards, so that inner ends are known
        text = texts[at]
        if text in ("case", "repeat") and partners[at] > at:
            blocks.append(Block(at, partners[at]))
        elif text in ("if", "for", "while", "with"):
            ends[at] = end = max(at, end_of(heads[at] + 2))
            if text != "with":
                blocks.append(Block(at, end))
            if text == "if" and texts[end + 1] == "else":
                ends[at] = end_of(end + 2)
                if texts[end + 2] != "if":
                    blocks.append(Block(end + 1, ends[at]))
    return sorted(blocks)


def _variables(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int]
) -> Iterator[Variable]:
    counters = {texts[at + 1] for at, text in enumerate(texts) if text == "for"}
    section, parameters_end, at = "", -1, 0
    names: list[int] = []
    while at < len(tokens):
        text = texts[at]
        if text in _SECTIONS and at > parameters_end:
            section = text
        if text == "(" and section in _HEADINGS:
            parameters_end = partners[at]
        elif text in ("begin", "asm") or (text in ("(", "[") and at > parameters_end):
            at = max(at, partners[at])
        if tokens[at].kind is Kind.NAME and texts[at - 1] not in (":", "=", "of", "^"):
            names.append(at)
        elif text == ":" and at < parameters_end:
            yield from (Variable(each, Role.PARAMETER) for each in names)
        elif (text == ":" and section in ("var", "type", "const")) or (
            text == "=" and section == "const"
        ):
            for each in names:
                yield Variable(each, Role.COUNTER if texts[each] in counters else Role.VARIABLE)
        if text != "," and tokens[at].kind is not Kind.NAME:
            names = []
        at += 1
