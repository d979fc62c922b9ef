"""The scorekeeper command."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click

from .farkle.refusals import Refusal
from .settings import BadSetting, Settings
from .store import audit
from .store.database import Database, Unavailable, Unusable
from .store.opening import locate, migrate
from .store.sqlite import SQLite
from .store.store import Store


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every terminal can show every name
        try:
            return super().invoke(ctx)
        except (BadSetting, Unusable, Refusal) as error:
            raise click.ClickException(str(error)) from None
        except Unavailable as error:
            raise click.ClickException(f"The database cannot be used: {error}") from None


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
    help="Processes. More than one pays on PostgreSQL.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve the API and the scorepad."""
    from .server import run

    run(Settings.from_environment(), host, port, workers)


@main.command()
def games() -> None:
    """List the stored games, newest first."""
    with _store() as store:
        for record in store.read.every_game():
            totals = ", ".join(f"{player.name} {player.total}" for player in record.game.players)
            name = f"{record.name}: " if record.name else ""
            started = record.created_at[:16].replace("T", " ")
            click.echo(f"{record.id}  {started} UTC  {record.game.status:11}  {name}{totals}")


@main.command()
def clubs() -> None:
    """List the clubs."""
    with _store() as store:
        for club in store.clubs.all():
            click.echo(f"{club.id}  {club.created_at[:10]}  {club.name}")


@main.command()
@click.argument("club_id")
def replace_owner_key(club_id: str) -> None:
    """Print a new owner's key for a club. The old one stops working."""
    with _store() as store:
        click.echo(store.clubs.replace_owner_key(club_id))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy an SQLite database to FILE. Safe while serving."""
    # Not migrated first: this may be the backup before an upgrade.
    with closing(_existing_database()) as database:
        if not isinstance(database, SQLite):
            raise click.ClickException("This command is for SQLite. For PostgreSQL use pg_dump.")
        if file.exists():
            raise click.ClickException(f"{file} exists already. Choose a new name.")
        try:
            database.backup(file)
        except (Unavailable, OSError) as error:
            raise click.ClickException(f"Cannot back up to {file}: {error}") from None
        click.echo(f"Backed up {database.place} to {file}.")


@main.command()
def check() -> None:
    """Replay every log against its stored totals. Exits with 1 on a difference."""
    with _store() as store:
        ids = audit.game_ids(store.database)
        with click.progressbar(ids, label="Replaying", show_pos=True, file=sys.stderr) as bar:
            faults = {id: fault for id in bar if (fault := audit.difference(store.database, id))}
    for id, fault in faults.items():
        click.echo(f"{id}: {fault}")
    click.echo(f"Games checked: {len(ids)}. With a difference: {len(faults)}.")
    if faults:
        sys.exit(1)


@main.command()
@click.argument("file", type=click.File("wb", lazy=True), default="-")
def openapi(file: io.BufferedWriter) -> None:
    """Write the OpenAPI document to FILE, or print it."""
    from .app import openapi_document

    file.write(openapi_document().encode())


def _existing_database() -> Database:
    database = locate(Settings.from_environment().database_url)
    if isinstance(database, SQLite) and not database.path.exists():
        raise Unusable(f"There is no database at {database.place}. `scorekeeper serve` makes it.")
    return database


@contextmanager
def _store() -> Iterator[Store]:
    database = _existing_database()
    migrate(database)
    with closing(Store(database)) as store:
        yield store
