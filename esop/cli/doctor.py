"""`esop doctor`."""

import json
from dataclasses import asdict

import click

from esop.cli.judging import json_option
from esop.judge.health import check_health


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Try the sandbox and each language for real, and say how to mend what fails."""
    checks = list(check_health())
    ok = all(check.ok for check in checks if check.required)
    if as_json:
        click.echo(json.dumps({"ok": ok, "checks": [asdict(check) for check in checks]}))
    else:
        for check in checks:
            failed = ("FAILED", "red") if check.required else ("absent", "yellow")
            word, colour = ("ok", "green") if check.ok else failed
            click.echo(f"{click.style(f'{word:<7}', fg=colour)}{check.name:<12}{check.detail}")
        click.echo("ESOP can judge here." if ok else "Mend what failed before judging here.")
    if not ok:
        raise SystemExit(1)
