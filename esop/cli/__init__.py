"""The `esop` command. Each subcommand's module is imported only when it is wanted."""

import sys
from importlib import import_module
from typing import Any, cast

import click

from esop.contracts import InputError

# The summaries stand here so that `esop --help` imports none of the commands.
COMMANDS = {
    "serve": "Run the server with its workers.",
    "judge": "Judge programs on a problem.",
    "verify": "Check that problems' known solutions get their verdicts.",
    "metrics": "Measure programs: complexity, size, comments and style.",
    "doctor": "Try the sandbox and each language, and say how to mend what fails.",
}
_NOT_LINUX = (
    "ESOP confines students' programs with Landlock and seccomp, which only Linux has. On "
    "Windows, run it inside WSL 2 (`wsl --install`); on macOS, use a Linux machine or virtual "
    "machine."
)


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if sys.platform != "linux":
            raise click.ClickException(_NOT_LINUX)
        return cast(click.Command, getattr(import_module(f"esop.cli.{cmd_name}"), cmd_name))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="esop")
def main() -> None:
    """ESOP, a program-assessment server for teaching."""
