"""A command. `esop --help` imports this module, so it imports the rest only when it runs."""

from pathlib import Path

import click


@click.command()
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def magic(path: Path) -> None:
    """List a program's magic numbers."""
    from esop.kit.sources import read_source
    from esop.syntax import parse
    from esop_magic.metric import magic_numbers

    source = read_source(path.name, path.read_bytes())
    for token in magic_numbers(parse(source.name, source.language, source.text)):
        click.echo(f"{path.name}:{token.line}: {token.text}")
