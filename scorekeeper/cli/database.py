"""The commands that work on the database itself."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click
from sqlalchemy import exc, inspect

from ..farkle.refusals import Refusal
from ..settings import Settings
from ..store.admin import audit
from ..store.admin.copying import copy_database
from ..store.admin.migration import VERSION_TABLE, locate, migrate
from ..store.admin.progress import Progress
from ..store.database import Database, Unavailable, Unusable, first_line
from ..store.db.sqlite import SQLite
from ..store.store import Store


def list_games() -> None:
    with _store() as store:
        for record in store.read.every_game():
            totals = ", ".join(f"{player.name} {player.total}" for player in record.game.players)
            name = f"{record.game.name}: " if record.game.name else ""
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
    with _database() as database:
        _open_undamaged(database)
        return _replay(database)


def copy_to(url: str) -> int:
    """Gives the number of damaged games in the copy."""
    with _database() as source, closing(locate(url)) as target:
        _open_undamaged(source)
        with Progress("Copying rows") as progress:
            rows = copy_database(source, target, progress)
        click.echo(f"Copied {source.place} to {target.place}. All {rows:,} rows read back alike.")
        return _replay(target)


def leave_one_file(url: str) -> None:
    """After serving. Workers that had streams open were killed, and closed nothing."""
    with _one_line(), closing(locate(url)) as database:
        if isinstance(database, SQLite) and database.path.exists():
            database.tidy()


def _open_undamaged(database: Database) -> None:
    if damage := database.damage():
        raise Unusable(f"The database at {database.place} is damaged: {damage}")
    migrate(database)


def _replay(database: Database) -> int:
    ids, faults = audit.game_ids(database), {}
    with Progress("Replaying games") as progress:
        for done, id in enumerate(ids, 1):
            if fault := audit.difference(database, id):
                faults[id] = fault
            progress(done, len(ids))
    for id, fault in faults.items():
        click.echo(f"{id}: {fault}")
    click.echo(f"Games checked: {len(ids)}. With a difference: {len(faults)}.")
    return len(faults)


@contextmanager
def _one_line() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # as under `scorekeeper games | head`, which click ends quietly
    except (Unusable, Refusal) as error:
        raise click.ClickException(str(error)) from None
    except (Unavailable, exc.DBAPIError, OSError) as error:
        raise click.ClickException(f"The database cannot be used: {first_line(error)}") from None


@contextmanager
def _database() -> Iterator[Database]:
    """Only `serve` makes a new database. To any other command an empty one is a mistake."""
    with _one_line(), closing(locate(Settings.from_environment().database_url)) as database:
        if isinstance(database, SQLite) and not database.path.exists():
            raise Unusable(f"There is no database at {database.place} yet.")
        with database.reading() as connection:
            if not inspect(connection).has_table(VERSION_TABLE):
                raise Unusable(f"The database at {database.place} is empty, or another program's.")
        yield database


@contextmanager
def _store() -> Iterator[Store]:
    with _database() as database:
        migrate(database)
        yield Store(database)
