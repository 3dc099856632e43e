"""The structure of Python, from its tokens, so that a file with a mistake still has one."""

from collections.abc import Iterator, Mapping, Sequence

from esop.syntax.brackets import padded
from esop.syntax.dialects import words
from esop.syntax.model import (
    Block,
    Kind,
    Role,
    Routine,
    Structure,
    Token,
    Variable,
    find_owners,
)

_DECISIONS = words("if elif for while except and or")
_BLOCKS = words("if elif else for while match")


def with_docstrings(everything: list[Token], lines: Sequence[str]) -> list[Token]:
    """Turn each string that stands alone as a statement into a comment."""
    string, comment = Kind.STRING, Kind.COMMENT
    depth = counted = 0
    for at in [at for at, token in enumerate(everything) if token.kind is string]:
        token = everything[at]
        before = everything[at - 1]
        if (
            at
            and before.kind is not comment
            and (before.last_line == token.line or _goes_on(lines[before.last_line - 1], before))
        ):
            continue
        after = everything[at + 1 : at + 2]
        if any(each.kind is not comment and each.line <= token.last_line for each in after):
            continue
        passed = [each.text for each in everything[counted:at]]
        depth += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
        counted = at
        if depth <= 0:
            everything[at] = token._replace(kind=comment)
    return everything


def find_statements(
    tokens: Sequence[Token], spans: Mapping[int, range], partners: list[int], lines: Sequence[str]
) -> list[tuple[int, int]]:
    """The first and last token of each logical line."""
    reaches = {token.line: token.last_line for token in tokens if "\n" in token.text}
    statements = []
    first = closed = reach = 0  # its brackets are open up to `closed`, and its strings to `reach`
    for line, span in spans.items():
        end = span.stop
        closed = max(closed, *partners[span.start : end])
        reach = max(reach, reaches.get(line, line))
        if end == len(tokens) or (
            closed < end
            and tokens[end].line > reach
            and not _goes_on(lines[reach - 1], tokens[end - 1])
        ):
            statements.append((first, end - 1))
            first = end
    return statements


def _goes_on(line: str, last: Token) -> bool:
    return line.endswith("\\") and (last.kind is Kind.STRING or "#" not in line[last.column :])


def read(
    tokens: list[Token],
    plain: Sequence[str],
    partners: Sequence[int],
    statements: list[tuple[int, int]],
) -> Structure:
    texts = padded(plain)
    decisions = [at for at, text in enumerate(texts) if text in _DECISIONS]
    routines, blocks = [], []
    decorated = None
    for (first, last), (end, parent) in zip(statements, _suites(tokens, statements), strict=True):
        at = first + (texts[first] == "async")
        word = texts[at]
        colon = _find(":", texts, partners, at, last) if word in ("def", "match", "case") else None
        if (word == "match" and colon == last) or (word == "case" and texts[parent] == "match"):
            tokens[at] = tokens[at]._replace(kind=Kind.KEYWORD)
            takes_all = colon == at + 2 and tokens[at + 1].kind is Kind.NAME
            if word == "case" and not takes_all:
                decisions.append(at)
        if word == "def" and at < last:
            start = first if decorated is None else decorated
            body = last if colon is None else colon
            routines.append(Routine(texts[at + 1], tokens[at].line, start, body, end))
        elif word in _BLOCKS and tokens[at].kind is Kind.KEYWORD:
            blocks.append(Block(at, end))
        if word != "@":
            decorated = None
        elif decorated is None:
            decorated = first
    owners = find_owners(routines, len(tokens))
    variables = _variables(tokens, texts, partners, statements, owners)
    return Structure(routines, owners, sorted(decisions), blocks, variables)


def _suites(tokens: Sequence[Token], statements: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """For each statement, the last token indented under it, and the start of its parent."""
    ends = [len(tokens) - 1] * len(statements)
    parents = []
    unfinished: list[tuple[int, int]] = []  # each one's indentation and number
    for number, (first, _) in enumerate(statements):
        while unfinished and unfinished[-1][0] >= tokens[first].column:
            ends[unfinished.pop()[1]] = first - 1
        parents.append(statements[unfinished[-1][1]][0] if unfinished else -1)
        unfinished.append((tokens[first].column, number))
    return list(zip(ends, parents, strict=True))


def _find(
    wanted: str, texts: Sequence[str], partners: Sequence[int], at: int, last: int
) -> int | None:
    """The first such token from `at` to `last` that is in no brackets."""
    while at <= last:
        if texts[at] == wanted:
            return at
        at = max(at, partners[at]) + 1
    return None


def _variables(
    tokens: Sequence[Token],
    texts: Sequence[str],
    partners: Sequence[int],
    statements: list[tuple[int, int]],
    owners: Sequence[Routine | None],
) -> list[Variable]:
    """Each name where its scope first binds it."""
    found: dict[tuple[Routine | None, str], Variable] = {}
    for first, last in statements:
        for at, role in _bound(tokens, texts, partners, first + (texts[first] == "async"), last):
            if tokens[at].kind is Kind.NAME and texts[at] not in ("self", "cls", "_"):
                scope = None if texts[at - 1] == "." else owners[at]
                found.setdefault((scope, texts[at]), Variable(at, role))
        if texts[first] in ("global", "nonlocal"):
            for at in range(first + 1, last + 1):
                found.setdefault((owners[at], texts[at]), Variable(-1, Role.VARIABLE))
    return [variable for variable in found.values() if variable.at >= 0]


def _bound(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int], first: int, last: int
) -> Iterator[tuple[int, Role]]:
    if texts[first] == "def" and texts[first + 2] == "(" and first + 2 <= last:
        at = first + 3
        while at < partners[first + 2]:
            starred = texts[at - 1] in ("*", "**") and texts[at - 2] in ("(", ",")
            if starred or texts[at - 1] in ("(", ","):
                yield at, Role.PARAMETER
            at = max(at, partners[at]) + 1
    elif texts[first] == "for":
        for at in range(first + 1, _find("in", texts, partners, first, last) or first):
            yield at, Role.COUNTER
    elif "=" in texts[first:last] and tokens[first].kind is not Kind.KEYWORD:
        at, equals = first, _find("=", texts, partners, first, last) or first
        while at < equals and texts[at] != ":":
            is_own = texts[at - 1] != "." or texts[at - 2] == "self"
            if is_own and texts[at + 1] in (",", "=", ":", ")"):
                yield at, Role.VARIABLE
            is_index = at > first and texts[at - 1] not in (",", "(")
            at = (max(at, partners[at]) if is_index else at) + 1
