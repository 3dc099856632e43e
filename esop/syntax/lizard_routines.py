"""The routines of C, C++ and Java, found by lizard's readers.

They are given our tokens, each as a line of its own, so the lines that they report are positions.
"""

from collections.abc import Iterator, Sequence

from esop.syntax.model import Routine, Token

_DEEPEST = 40  # brackets; lizard recurses into them, and no one declares a routine deeper
_LONGEST_HEADING = 400  # tokens; lizard takes quadratic time over a longer run
_BREAKS = (";", "{", "}")
_AS_LIZARD_SPLITS = {">>": (">", ">"), ">>>": (">", ">", ">")}


def find_routines(
    tokens: Sequence[Token], texts: Sequence[str], partners: Sequence[int], language: str
) -> list[Routine]:
    from lizard import FileInfoBuilder  # slow to import, and half our languages do without it
    from lizard_languages import CLikeReader, JavaReader

    context = FileInfoBuilder(f"source.{language}")
    reader = (JavaReader if language == "java" else CLikeReader)(context)
    read_headings, read_nesting = reader.parallel_states[:2]  # a third only adjusts decisions
    try:
        for at in _telling(texts, partners, language):
            context.current_line = context.current_function.end_line = at
            for text in _AS_LIZARD_SPLITS.get(texts[at], (texts[at],)):
                read_headings(text)
                read_nesting(text)
    except (IndexError, RecursionError):
        pass  # the source is broken from here on; the routines before it stand
    routines = {}
    for found in context.fileinfo.function_list:
        named, last = found.start_line, found.end_line
        if texts[last] == "}" and named < partners[last] < last:
            first = _start_of_heading(texts, partners, named)
            name = found.name.rpartition("::")[2].strip()
            name = "~" * (texts[named - 1] == "~") + name
            routines[first] = Routine(name, tokens[named].line, first, partners[last], last)
    return [routines[first] for first in sorted(routines)]


def _telling(texts: Sequence[str], partners: Sequence[int], language: str) -> Iterator[int]:
    """The tokens that may bear on where routines are."""
    depth = run = at = 0
    while at < len(partners):
        run = 0 if texts[at] in _BREAKS else run + 1
        partner = partners[at]
        if run <= _LONGEST_HEADING or partner < at:
            yield at
        elif partner > at:
            at = partner + 1
            continue
        depth += (partner > at) - (partner < at)
        is_body = language == "c" and texts[at] == "{"  # C has no routines inside others
        at = partner if partner > at and (is_body or depth > _DEEPEST) else at + 1


def _start_of_heading(texts: Sequence[str], partners: Sequence[int], named: int) -> int:
    at = named
    while at > max(0, named - _LONGEST_HEADING) and texts[at - 1] not in (*_BREAKS, ":"):
        at = min(at - 1, partners[at - 1])
    return at
