"""What pages and announcements share: the checks of a typed text."""

from esop.contracts import InputError, Phrase


class Overtaken(InputError):
    """It was saved by someone else after this writer had opened it."""

    def __init__(self) -> None:
        super().__init__(
            Phrase(
                "Someone saved another version while you were editing, so yours is not saved yet. "
                "Theirs is shown below. Take from it what you need, and save again."
            )
        )


def accept_text(text: str, limit: int) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "").rstrip()
    if len(text) > limit:
        raise InputError(
            Phrase(
                "The text has {length} characters, and the limit is {limit}. Shorten it.",
                {"length": len(text), "limit": limit},
            )
        )
    return text
