"""One file, parsed."""

from esop.syntax import braces, pascal, python
from esop.syntax.brackets import pair_brackets
from esop.syntax.comments import read_comment
from esop.syntax.lexing import tokenize
from esop.syntax.model import Comment, Kind, ParsedFile, Token, find_line_spans


def parse(name: str, language: str, text: str) -> ParsedFile:
    """Parse a text in one of `LANGUAGES`, as far as it can be: a broken one never raises."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")
    lines = text.split("\n")
    everything = tokenize(text, language)
    if language == "python":
        everything = python.with_docstrings(everything, lines)
    tokens, comments, directives = _sort_out(everything)
    texts = [token.text for token in tokens]
    spans = find_line_spans(tokens)
    partners = pascal.pair_words(texts) if language == "pascal" else pair_brackets(texts)
    if language == "python":
        statements = python.find_statements(tokens, spans, partners, lines)
        structure = python.read(tokens, texts, partners, statements)
    elif language == "pascal":
        structure = pascal.read(tokens, texts, partners)
    else:
        structure = braces.read(tokens, texts, partners, language)
    return ParsedFile(
        name, language, lines, tokens, texts, spans, partners, comments, directives, *structure
    )


def _sort_out(everything: list[Token]) -> tuple[list[Token], list[Comment], list[Token]]:
    """The code, the comments and the directives."""
    tokens: list[Token] = []
    comments: list[Comment] = []
    directives: list[Token] = []
    comment, directive = Kind.COMMENT, Kind.DIRECTIVE
    previous: Token | None = None
    ends = 0  # the line on which the code before a comment ends
    for token in everything:
        kind = token.kind
        if kind is comment:
            text, content = read_comment(token.text)
            if previous and previous.kind is not comment:
                ends = previous.last_line
            place = token.line, token.last_line, token.column
            comments.append(Comment(text, content, *place, len(tokens), ends == token.line))
        elif kind is directive:
            directives.append(token)
        else:
            tokens.append(token)
        previous = token
    return tokens, comments, directives
