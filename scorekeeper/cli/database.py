"""The commands that work on the database itself."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from ..farkle.refusals import Refusal
from ..settings import Settings
from ..store import audit
from ..store.database import Database, Unavailable, Unusable
from ..store.migration import locate, migrate
from ..store.sqlite import SQLite
from ..store.store import Store


def list_games() -> None:
    with _store() as store:
        for record in store.read.every_game():
            totals = ", ".join(f"{player.name} {player.total}" for player in record.game.players)
            name = f"{record.name}: " if record.name else ""
            started = record.created_at[:16].replace("T", " ")
            click.echo(f"{record.id}  {started} UTC  {record.game.status:11}  {name}{totals}")


def list_clubs() -> None:
    with _store() as store:
        for club in store.clubs.all():
            # Every phone's club has the same name, so its players tell them apart.
            latest = store.read.newest(1, None, club.id)
            players = "".join(f"  ({', '.join(p.name for p in r.game.players)})" for r in latest)
            click.echo(f"{club.id}  {club.created_at[:10]}  {club.name}{players}")


def print_new_owner_key(club_id: str) -> None:
    with _store() as store:
        click.echo(store.clubs.replace_owner_key(club_id))


def back_up(file: Path) -> None:
    # Not migrated first: this may be the backup before an upgrade.
    with _database() as database:
        if not isinstance(database, SQLite):
            raise click.ClickException("This command is for SQLite. For PostgreSQL use pg_dump.")
        if file.exists():
            raise click.ClickException(f"{file} exists already. Choose a new name.")
        try:
            database.backup(file)
        except (Unavailable, OSError) as error:
            raise click.ClickException(f"Cannot back up to {file}: {error}") from None
        click.echo(f"Backed up {database.place} to {file}.")


def count_damaged_games() -> int:
    with _store() as store:
        ids = audit.game_ids(store.database)
        with click.progressbar(ids, label="Replaying", show_pos=True, file=sys.stderr) as bar:
            faults = {id: fault for id in bar if (fault := audit.difference(store.database, id))}
    for id, fault in faults.items():
        click.echo(f"{id}: {fault}")
    click.echo(f"Games checked: {len(ids)}. With a difference: {len(faults)}.")
    return len(faults)


@contextmanager
def _database() -> Iterator[Database]:
    try:
        with closing(locate(Settings.from_environment().database_url)) as database:
            if isinstance(database, SQLite) and not database.path.exists():
                raise Unusable(f"There is no database at {database.place} yet.")
            yield database
    except (Unusable, Refusal) as error:
        raise click.ClickException(str(error)) from None
    except Unavailable as error:
        raise click.ClickException(f"The database cannot be used: {error}") from None


@contextmanager
def _store() -> Iterator[Store]:
    with _database() as database:
        migrate(database)
        yield Store(database)
