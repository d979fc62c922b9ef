"""The commands that list, check and copy the database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

import click

from ..store.admin import audit
from ..store.admin.copying import at_this_release, copy_database
from ..store.admin.migration import is_older, locate, refuse_newer, revision_of
from ..store.admin.progress import Progress
from ..store.database import Database
from ..store.db.sqlite import SQLite
from ..store.store import Store
from .opening import existing_database, failing_in_one_line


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
    with existing_database() as database:
        refuse_newer(database, revision_of(database))
        click.echo(Store(database).clubs.replace_owner_key(club_id))


def count_damaged_games() -> int:
    with existing_database() as database:
        audit.refuse_damaged(database)
        with _readable(database) as readable:
            return _replay(readable)


def copy_to(url: str) -> int:
    """Gives the number of damaged games in the copy."""
    with existing_database() as source, closing(locate(url)) as target:
        audit.refuse_damaged(source)
        with _readable(source) as readable, Progress("Copying rows") as progress:
            rows = copy_database(readable, target, progress)
        click.echo(f"Copied {source.place} to {target.place}. All {rows:,} rows read back alike.")
        return _replay(target)


def leave_one_file(url: str) -> None:
    """Tidy SQLite's files after serving, since a worker that was killed has not closed them."""
    with failing_in_one_line(), closing(locate(url)) as database:
        if isinstance(database, SQLite) and database.path.exists():
            database.tidy()


def _replay(database: Database) -> int:
    found = audit.differences(database)
    faults = {id: fault for id, fault in found.items() if fault}
    for id, fault in faults.items():
        click.echo(f"{id}: {fault}")
    click.echo(f"Games checked: {len(found)}. With a difference: {len(faults)}.")
    return len(faults)


def _readable(database: Database) -> AbstractContextManager[Database]:
    found = revision_of(database)
    refuse_newer(database, found)
    if is_older(found):
        click.echo(
            f"Reading an upgraded copy of {database.place}, which is from an older release. "
            "Only `scorekeeper serve` upgrades the database itself.",
            err=True,
        )
    return at_this_release(database)


@contextmanager
def _store() -> Iterator[Store]:
    with existing_database() as database, _readable(database) as readable:
        yield Store(readable)
