"""What people type into a comment, a reason or an appeal."""

from esop.contracts import InputError, Phrase
from esop.course.results import REASON_CHARACTERS

TEXT_CHARACTERS = REASON_CHARACTERS  # one limit, as an answer to an appeal may become a reason


def accept_text(typed: str, if_empty: Phrase | None = None) -> str:
    """The text as it is stored, or `InputError`. It may be empty unless `if_empty` is given."""
    text = typed.replace("\r\n", "\n").replace("\0", "").strip()
    if if_empty and not text:
        raise InputError(if_empty)
    if len(text) > TEXT_CHARACTERS:
        raise InputError(
            Phrase(
                "The text has {count} characters, and the limit is {limit}. Shorten it.",
                {"count": len(text), "limit": TEXT_CHARACTERS},
            )
        )
    return text
