"""The commands that work on the database itself."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

import click
from sqlalchemy import exc

from ..farkle.refusals import Refusal
from ..settings import Settings
from ..store.admin import audit, backups
from ..store.admin.copying import copy_database, upgraded_copy
from ..store.admin.migration import is_older, locate, refuse_newer, revision_of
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
    # Every release so far keeps the owner's key alike, so an older database needs no upgrade.
    with _database() as database:
        refuse_newer(database, revision_of(database))
        click.echo(Store(database).clubs.replace_owner_key(club_id))


def back_up(target: str, keep: int | None) -> None:
    with _database() as database:
        if not isinstance(database, SQLite):
            raise click.ClickException("This command is for SQLite. For PostgreSQL use pg_dump.")
        try:
            file = _backup_file(database, target, keep)
            database.backup(file)
            click.echo(f"Backed up {database.place} to {file}.")
            if keep:
                backups.remove_older(database, file, keep)
        except (Unavailable, OSError) as error:
            raise click.ClickException(f"Cannot back up to {target}: {error}") from None


def count_damaged_games() -> int:
    with _database() as database:
        _refuse_damaged(database)
        with _readable(database) as readable:
            return _replay(readable)


def copy_to(url: str) -> int:
    """Gives the number of damaged games in the copy."""
    with _database() as source, closing(locate(url)) as target:
        _refuse_damaged(source)
        with _readable(source) as readable, Progress("Copying rows") as progress:
            rows = copy_database(readable, target, progress)
        click.echo(f"Copied {source.place} to {target.place}. All {rows:,} rows read back alike.")
        return _replay(target)


def leave_one_file(url: str) -> None:
    """After serving. Workers that had streams open were killed, and closed nothing."""
    with _one_line(), closing(locate(url)) as database:
        if isinstance(database, SQLite) and database.path.exists():
            database.tidy()


def _backup_file(database: SQLite, target: str, keep: int | None) -> Path:
    path = Path(target)
    if path.is_dir() or target.endswith(("/", os.sep)):
        return backups.new_file(database, path)
    if keep:
        raise click.ClickException(f"--keep needs a folder. To make one, write {target}{os.sep}")
    if path.exists():
        raise click.ClickException(f"{target} exists already. Give a new name, or a folder.")
    return path


def _refuse_damaged(database: Database) -> None:
    if damage := database.damage():
        raise Unusable(f"The database at {database.place} is damaged: {damage}")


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
    """Only `serve` makes or upgrades a database. To other commands an empty one is a mistake."""
    with _one_line(), closing(locate(Settings.from_environment().database_url)) as database:
        if isinstance(database, SQLite) and not database.path.exists():
            raise Unusable(f"There is no database at {database.place} yet.")
        if not revision_of(database):
            raise Unusable(f"The database at {database.place} is empty, or another program's.")
        yield database


def _readable(database: Database) -> AbstractContextManager[Database]:
    found = revision_of(database)
    refuse_newer(database, found)
    if not is_older(found):
        return nullcontext(database)
    click.echo(
        f"Reading an upgraded copy of {database.place}, which is from an older release. "
        "Only `scorekeeper serve` upgrades the database itself.",
        err=True,
    )
    return upgraded_copy(database)


@contextmanager
def _store() -> Iterator[Store]:
    with _database() as database, _readable(database) as readable:
        yield Store(readable)
