"""`esop risk` for a person."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from esop.learning import terminal

_COUNTS_SHOWN = 8


def print_forecast(document: Mapping[str, Any], top: int) -> None:
    click.echo("Failing at the next checkpoint\n")
    header = ("Course", "Group", "So far", "Next", "80% interval", "Signal", "Warning")
    _print_filled(header, [_group_row(group) for group in document["groups"]])
    if document["error"] is not None:
        click.echo(
            f"\nReplayed on the latest checkpoints, a group's count was off by "
            f"{document['error']:.1f} on average; the last value, by "
            f"{document['baseline_error']:.1f}."
        )
    students = sorted(document["students"], key=lambda each: (each["left"], -each["risk"]))
    click.echo("\nRisk of failing the course\n")
    rows = [_student_row(student) for student in students[: top or None]]
    _print_filled(("Risk", "Student", "Course", "Group", "Why"), rows)
    if len(rows) < len(students):
        left = sum(student["left"] for student in students[len(rows) :])
        among = f", of whom {left} may have left" if left else ""
        click.echo(f"\nAnd {len(students) - len(rows)} more{among}; --top 0 prints all.")


def _group_row(group: Mapping[str, Any]) -> tuple[str, ...]:
    series = " ".join(map(str, group["series"][-_COUNTS_SHOWN:]))
    return (
        group["course"],
        group["group"],
        "... " * (len(group["series"]) > _COUNTS_SHOWN) + series,
        str(group["failing"]),
        f"{group['low']} to {group['high']}",
        "" if group.get("signal") is None else f"{group['signal']:+.2f}",
        f"{group['spike_chance']:.0%} chance of a spike" if group["spike"] else "",
    )


def _student_row(student: Mapping[str, Any]) -> tuple[str, ...]:
    risk = f"{min(max(student['risk'], 0.01), 0.99):4.0%}"
    return (
        risk,
        student["student"],
        student["course"],
        student["group"],
        " ".join(student["reasons"]),
    )


def _print_filled(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Without the columns that are empty."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    terminal.print_rows(zip(*columns, strict=True))
