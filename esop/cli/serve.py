"""`esop serve`."""

import json
import os
from dataclasses import asdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from esop.course.demo import Demo


@click.command()
@click.option("--demo", is_flag=True, help="Fill an empty ESOP_HOME with a made-up class.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 picks a free one.",
)
@click.option(
    "--jobs", type=click.IntRange(1), help="Programs to run at once.  [default: the cores]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON once it listens.")
def serve(demo: bool, host: str, port: int, jobs: int | None, as_json: bool) -> None:
    """Run the web server and its judge until Ctrl+C."""
    from esop.course.accounts import has_accounts
    from esop.course.database import Database
    from esop.course.demo import prepare_demo
    from esop.home import open_home
    from esop.jobs.supervisor import Service, StartError, start_logging, supervise
    from esop.web.listening import listen, lock_home, url_of

    start_logging()
    home = open_home()
    with lock_home(home), listen(host, port) as listener:
        db = Database(home)
        db.migrate()
        made_up = prepare_demo(db, datetime.now(UTC)) if demo else None
        if not has_accounts(db):
            click.echo("This home has no accounts. To try ESOP, add --demo.", err=True)
        db.close()

        descriptor = listener.fileno()
        services = [
            Service("worker", "esop.jobs", (str(jobs or len(os.sched_getaffinity(0))),)),
            Service("web server", "esop.web", (str(descriptor),), (descriptor,)),
        ]
        announce = _print_json if as_json else _print_for_people
        try:
            supervise(services, on_ready=lambda: announce(url_of(listener), made_up))
        except StartError as error:
            raise click.ClickException(str(error)) from error


def _print_json(url: str, demo: "Demo | None") -> None:
    click.echo(json.dumps({"url": url, **(asdict(demo) if demo else {})}))


def _print_for_people(url: str, demo: "Demo | None") -> None:
    if demo:
        click.echo("A made-up class. Each start with --demo issues new passwords and tokens.\n")
        click.echo(f"  {'Login':<11}{'Password':<14}API token")
        for person in (demo.teacher, *demo.students):
            click.echo(f"  {person.login:<11}{person.password:<14}{person.token}")
        click.echo()
    click.echo(f"ESOP is at {url}  (Ctrl+C stops it)")
