"""One file, parsed."""

from esop.syntax import braces, pascal, python
from esop.syntax.brackets import pair_brackets
from esop.syntax.comments import read_comment
from esop.syntax.lexing import tokenize
from esop.syntax.model import Comment, Kind, ParsedFile, Token


def parse(name: str, language: str, text: str) -> ParsedFile:
    """Parse a text in one of `LANGUAGES`, as far as it can be: a broken one never raises."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    lines = text.removesuffix("\n").split("\n")
    everything = tokenize(text, language)
    if language == "python":
        everything = python.with_docstrings(everything, lines)
    tokens, comments, directives = _sort_out(everything)
    texts = [token.text for token in tokens]
    partners = pascal.pair_words(texts) if language == "pascal" else pair_brackets(texts)
    if language == "python":
        structure = python.read(tokens, texts, partners, lines)
    elif language == "pascal":
        structure = pascal.read(tokens, texts, partners)
    else:
        structure = braces.read(tokens, texts, partners, language)
    return ParsedFile(
        name, language, lines, tokens, texts, partners, comments, directives, *structure
    )


def _sort_out(everything: list[Token]) -> tuple[list[Token], list[Comment], list[Token]]:
    tokens: list[Token] = []
    comments: list[Comment] = []
    directives: list[Token] = []
    comment, directive = Kind.COMMENT, Kind.DIRECTIVE
    ends = 0  # the last line of the code so far
    for token in everything:
        if token.kind is comment:
            text, content = read_comment(token.text)
            place = token.line, token.last_line, token.column
            comments.append(Comment(text, content, *place, len(tokens), ends == token.line))
        else:
            (directives if token.kind is directive else tokens).append(token)
            ends = token.line + token.text.count("\n")
    return tokens, comments, directives
