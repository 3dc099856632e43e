"""What one sending of the editor's form holds."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath


@dataclass(frozen=True)
class Upload:
    sent_name: str
    content: bytes

    @property
    def name(self) -> str:
        """Some browsers send the whole path."""
        return unicodedata.normalize("NFC", PureWindowsPath(self.sent_name).name)


@dataclass(frozen=True)
class Entries:
    """A field that is absent leaves its part as it was.

    The fields of a row are named as in `test.3.input`, by its place in the manuscript from 0.
    """

    fields: Mapping[str, str] = field(default_factory=dict)
    uploads: Mapping[str, Sequence[Upload]] = field(default_factory=dict)

    def text(self, name: str, default: str = "") -> str:
        if name not in self.fields:
            return default
        return self.fields[name].replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")

    def line(self, name: str, default: str = "") -> str:
        return self.text(name, default).strip()

    def aimed_at(self, action: str) -> str | None:
        """What the pressed button names, if it is this action's, as in `remove-test:3`."""
        pressed, _, target = self.fields.get("action", "").partition(":")
        return target if pressed == action else None
