"""Where a zip is written while it is being sent."""

from io import RawIOBase
from typing import Any


class Outbox(RawIOBase):
    """It cannot seek, so `ZipFile` never goes back over what was sent."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)
