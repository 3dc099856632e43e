"""Numbers and names, as people type them."""

import re
from decimal import Decimal

from esop.contracts import InputError, Phrase
from esop.course.gradebook.totals import HUNDREDTH, rounded
from esop.tables import tidy

_NUMBER = re.compile(r"\+?([0-9]{1,15}([.,][0-9]{0,30})?|[.,][0-9]{1,30})")
_PERHAPS_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPACED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2} [0-9]{3}([.,][0-9]*)?")
QUOTED_CHARACTERS = 40


def read_number(text: str, most: Decimal | int, unit: Decimal = HUNDREDTH) -> Decimal:
    """From 0 to `most`, with a decimal point or comma, rounded to `unit`."""
    text = tidy(text)
    values = {"text": text[:QUOTED_CHARACTERS], "most": plain(most)}
    if _SPACED_THOUSANDS.fullmatch(text):
        text = text.replace(" ", "")
    if _PERHAPS_THOUSANDS.fullmatch(text) and int(text[:-4] + text[-3:]) <= most:
        raise InputError(
            Phrase("“{text}” can be read in two ways. Write two decimals at most.", values)
        )
    if not text:
        raise InputError(Phrase("Type a number from 0 to {most}.", values))
    number = rounded(Decimal(text.replace(",", ".")), unit) if _NUMBER.fullmatch(text) else None
    if number is None or number > most:
        raise InputError(Phrase("“{text}” is not a number from 0 to {most}.", values))
    return number


def read_title(text: str, limit: int) -> str:
    title = tidy(text)
    if not 0 < len(title) <= limit:
        raise InputError(Phrase("Type a name of 1 to {limit} characters.", {"limit": limit}))
    return title


def plain(number: Decimal | int, decimal_mark: str = ".") -> str:
    """Without an exponent, grouping or trailing zeros, so that it can be typed back."""
    return f"{Decimal(number).normalize():f}".replace(".", decimal_mark)
