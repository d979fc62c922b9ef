"""The scorekeeper command.

Each command imports what it needs: under `serve` this process only watches over its workers,
and should not hold a second copy of everything.
"""

import io
import os
import sys
from pathlib import Path
from typing import Any

import click

from ..settings import BadSetting, Settings, unknown_settings


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every terminal can show every name
        for warning in unknown_settings():
            click.echo(f"Warning: {warning}", err=True)
        try:
            return super().invoke(ctx)
        except BadSetting as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """Keep the score of Farkle games. SCOREKEEPER_DATABASE_URL chooses the database."""


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets phones in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(1, 64),
    help="Processes. More than one is for PostgreSQL.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the API and the scorepad. An older release's database is upgraded first."""
    # Granian's allocator reads this as it loads. Its cache per thread costs 60 kB a stream.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "tcache:false")
    from .server import run

    run(Settings.from_environment(), host, port, workers)


@main.command()
def games() -> None:
    """List the stored games, newest first."""
    from .database import list_games

    list_games()


@main.command()
def clubs() -> None:
    """List the clubs."""
    from .database import list_clubs

    list_clubs()


@main.command()
@click.argument("club_id")
def replace_owner_key(club_id: str) -> None:
    """Print a new owner's key for a club. The old one stops working."""
    from .database import print_new_owner_key

    print_new_owner_key(club_id)


@main.command()
@click.argument("target", metavar="FILE|FOLDER")
@click.option("--keep", type=click.IntRange(1), metavar="N", help="Keep only the newest N there.")
def backup(target: str, keep: int | None) -> None:
    """Copy the database to a new FILE, or to a dated file in FOLDER, and check the copy.

    The server can go on running. With --keep, older backups are removed only if the new one is
    sound and is of the same database.
    """
    from .backups import back_up

    back_up(target, keep)


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--no-upgrade", is_flag=True, help="Leave it as the release that made the backup can use it."
)
def restore(file: Path, no_upgrade: bool) -> None:
    """Replace the database with a backup from this release or an older one.

    FILE is checked first, and what it replaces is kept. The keys stay as they are now: one that
    was stopped after the backup does not come back.
    """
    from . import backups

    backups.restore(file, upgrade=not no_upgrade)


@main.command()
def check() -> None:
    """Look for damage, and replay every game. Exits with 1 on a fault."""
    from .database import count_damaged_games

    sys.exit(1 if count_damaged_games() else 0)


@main.command()
@click.argument("url")
def copy(url: str) -> None:
    """Copy the whole database into the empty one at URL, and check the copy."""
    from .database import copy_to

    sys.exit(1 if copy_to(url) else 0)


@main.command()
@click.argument("file", type=click.File("wb", lazy=True), default="-")
def openapi(file: io.BufferedWriter) -> None:
    """Write the OpenAPI document to FILE, or print it."""
    from ..app import openapi_document

    document = openapi_document()  # first, since to touch `file` empties it
    file.write(document.encode())
