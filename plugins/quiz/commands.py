"""`esop quiz`."""

import click

from esop.plugins.quiz.analysis.commands import analyse
from esop.plugins.quiz.grading.commands import grade


@click.group()
def quiz() -> None:
    """Check files of questions, grade answers and analyse them."""


quiz.add_command(grade)
quiz.add_command(analyse)
