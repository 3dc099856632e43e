"""`esop quiz`."""

import click


@click.group()
def quiz() -> None:
    """Check files of questions, grade answers and analyse them."""
