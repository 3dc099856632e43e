"""Marks and programs as a table for the learner."""

from collections.abc import Iterable, Sequence

from esop.learning import Roles, Table, make_table
from esop.plugins.marks.criteria import TESTS, Figures, criteria
from esop.plugins.marks.report import Example

ROLES = Roles(target="mark", rising=TESTS, marker="marker", student="student")
COVERAGE = 0.8  # of the teacher's own marks, that intervals hold


def table_of(
    examples: Sequence[Example], unmarked: Sequence[Figures] = (), names: Iterable[str] = ()
) -> Table:
    """`names` are further columns, which a model may know from a metric that has been removed."""
    rows, blanks = [*(each.scaled for each in examples), *unmarked], [None] * len(unmarked)
    return make_table(
        {
            **{name: [row.get(name) for row in rows] for name in (*criteria(), *names)},
            ROLES.target: [*(each.mark for each in examples), *blanks],
            ROLES.marker: [*(each.marker_id for each in examples), *blanks],
            ROLES.student: [*(each.student_id for each in examples), *blanks],
        }
    )
