"""Text for people, kept in a form that a page can translate when it shows it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Phrase:
    """A sentence of ours and the values that go into it.

    Write `text` as a literal, so that it is collected for translation.
    """

    text: str  # English, with `{name}` for each value
    values: Mapping[str, str | int | float] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text).format_map(self.values)

    def __str__(self) -> str:
        return self.render()


@dataclass(frozen=True)
class Note:
    """A remark on a source."""

    phrase: Phrase
    line: int | None = None  # from 1; None if it is about the whole source


class InputError(Exception):
    """What a person gave us cannot be used. The phrase names the cause and the remedy."""

    def __init__(self, phrase: Phrase, place: str = "") -> None:
        super().__init__(f"{place}: {phrase}" if place else str(phrase))
        self.phrase = phrase
        self.place = place  # a file's name, where there is one
