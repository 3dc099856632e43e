"""A table of marks as arrays to learn from."""

from dataclasses import dataclass

import numpy as np

from esop.learning.arrays import Floats
from esop.learning.encoding import Amount, Encoder, fit_encoder
from esop.learning.process import Layout
from esop.learning.table import Table


@dataclass(frozen=True)
class Roles:
    """The columns that are more than plain inputs."""

    target: str
    rising: str = ""  # more of it never lowers a mark, as with tests passed
    marker: str = ""  # who gave the mark; each gets an offset
    student: str = ""  # no input; errors are measured on students whom training never saw


def encode_examples(table: Table, roles: Roles) -> tuple[Encoder, Floats, Layout]:
    for name in filter(None, (roles.rising, roles.marker)):
        table.column(name)
    encoder = fit_encoder(
        table.without(*filter(None, (roles.target, roles.student))),
        amounts=[roles.rising],
        choices=[roles.marker],
    )
    return encoder, encoder.encode(table), lay_out(encoder, roles.marker)


def lay_out(encoder: Encoder, offset: str = "") -> Layout:
    """`offset` names a column that only adds to the result."""
    parts, amounts = [], []
    for number, part in enumerate(encoder.parts):
        is_amount = isinstance(part, Amount)
        parts += [2 * number + (is_amount and place > 0) for place in range(part.width)]
        amounts += [is_amount and place == 0 for place in range(part.width)]
    owners, place = encoder.owners, encoder.place(offset)
    offsets = owners == (-1 if place is None else owners[place])
    return Layout(np.unique(parts, return_inverse=True)[1], np.array(amounts), offsets)
