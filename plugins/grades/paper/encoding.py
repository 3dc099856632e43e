"""The paper's four encodings, which make every input a small number that is not centred."""

from enum import StrEnum

import numpy as np

from esop.learning import Amount, Choice, Encoder, Floats, Table

_SMALL = 7  # the paper's inputs run from 0 to 7
_WIDE = 1000


class Encoding(StrEnum):
    AS_IS = "as is"
    SHARE = "share of the largest"
    LOGARITHM = "log10"
    ONE_HOT = "one-hot"


def choose_encoding(part: Amount | Choice, table: Table) -> Encoding:
    """The paper chose by hand; the rule is ours."""
    if isinstance(part, Choice):
        return Encoding.ONE_HOT
    numbers = table.numbers(part.name)
    largest = np.nanmax(abs(numbers))
    if largest >= _WIDE and np.nanmin(numbers) >= 0:
        return Encoding.LOGARITHM
    return Encoding.SHARE if largest > _SMALL else Encoding.AS_IS


def narrow(encoder: Encoder) -> Encoder:
    """A part a column: numbers that may be codes are only numbers here."""
    firsts = {part.name: part for part in reversed(encoder.parts)}
    return Encoder(tuple(firsts[name] for name in encoder.names), encoder.skipped)


def encode(encoder: Encoder, encodings: tuple[Encoding, ...], table: Table) -> Floats:
    """From the shared encoder's inputs, which have gaps filled in and far values cut off."""
    inputs = encoder.encode(table)
    starts = np.cumsum([0, *(part.width for part in encoder.parts)])
    for part, encoding, start in zip(encoder.parts, encodings, starts, strict=False):
        if isinstance(part, Choice):
            inputs[:, start : start + part.width] += part.shares
            continue
        numbers = part.decode(inputs[:, start])
        if encoding is Encoding.LOGARITHM:
            numbers = np.log10(numbers.clip(1))
        elif encoding is Encoding.SHARE:
            numbers /= abs(part.decode(np.array([part.low, part.high]))).max()
        inputs[:, start] = numbers
    return inputs
