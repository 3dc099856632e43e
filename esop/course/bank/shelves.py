"""The content behind a manuscript's digests."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlmodel import Session

from esop.course.blobs import digest_of, peek_blobs
from esop.passport.pictures import picture_type
from esop.tables import decode_text

TYPED_TEST_BYTES = 4096  # a longer test stays a file
_EXCERPT_BYTES = 200


@dataclass(frozen=True)
class Piece:
    """A file as a page shows it."""

    text: str  # without its closing line end
    size: int
    whole: bool  # so it may be edited as text; otherwise `text` is only its beginning
    picture: bool


class Shelf:
    """What is stored, and what has just come and is not stored yet."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.new: dict[str, bytes] = {}

    def put(self, content: bytes) -> str:
        digest = digest_of(content)
        self.new[digest] = content
        return digest

    def pieces(self, digests: Iterable[str | None], limit: int) -> dict[str, Piece]:
        """Of stored files. Those of more than `limit` bytes are not whole."""
        found = peek_blobs(self._session, filter(None, digests), limit)
        return {digest: _piece(start, size) for digest, (start, size) in found.items()}


def _piece(start: bytes, size: int) -> Piece:
    picture = bool(picture_type(start))
    if len(start) == size and not picture:
        try:
            text = decode_text(start)
        except UnicodeDecodeError:
            text = "\0"
        if "\0" not in text:
            return Piece(text.removesuffix("\n"), size, True, False)
    excerpt = start[:_EXCERPT_BYTES].decode(errors="ignore").replace("\0", "␀")
    return Piece("" if picture else excerpt, size, False, picture)
