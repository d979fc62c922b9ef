"""The commands `backup` and `restore`."""

import os
from pathlib import Path

import click
from sqlalchemy import exc

from ..settings import data_folder
from ..store.admin import backups, restoring, rotation
from ..store.admin.restored_keys import Unchecked
from ..store.database import Database, Unavailable, Unusable, first_line
from ..store.db.sqlite import SQLite
from .opening import configured_database, existing_database


def back_up(target: str, keep: int | None) -> None:
    with existing_database() as database:
        try:
            file = _backup_file(database, target, keep)
            backups.back_up(database, file)
        except (Unusable, Unavailable, exc.DBAPIError, OSError) as error:
            raise Unusable(f"Cannot back up to {target}: {first_line(error)}") from None
        try:
            notes = rotation.remove_older(file, keep) if keep else []
        except OSError as error:
            raise Unusable(f"Made {file}, but cannot remove older backups: {error}") from None
        for note in notes:
            click.echo(f"Warning: {note}", err=True)
        click.echo(f"Backed up {database.place} to {file}.")


def restore(file: Path, upgrade: bool) -> None:
    with configured_database() as database:
        folder = data_folder()
        if isinstance(database, SQLite):
            folder = database.path.parent
            if file.resolve() == database.path:
                raise Unusable(f"{file} is the database itself. Give one of its backups.")
        kept = folder / rotation.dated_name(f"{database.name}-replaced")
        with restoring.checked_backup(file, upgrade) as backup:
            access = restoring.set_aside_if_unusable(database, kept)
            try:
                keys = restoring.replace(database, backup, kept, access)
            finally:
                if kept.exists():
                    click.echo(f"The database as it was is kept in {kept}.")
        database.purge_deleted()
        click.echo(f"Restored {database.place} from {file}.")
        if access or not upgrade:
            click.echo("If a server is running on it, restart that server.")
        if keys.stopped:
            click.echo(f"Keys in the backup that have been stopped, and stay so: {keys.stopped}.")
        if keys.dropped:
            click.echo(
                f"Older keys that the backup lacks, and that are now stopped: {keys.dropped}."
            )
        _list_keys(keys.unchecked)


def _backup_file(database: Database, target: str, keep: int | None) -> Path:
    path = Path(target)
    if path.is_dir() or target.endswith(("/", os.sep)):
        return rotation.new_file(database, path)
    if keep:
        raise click.ClickException(f"--keep needs a folder. To make one, write {target}{os.sep}")
    if path.exists():
        raise click.ClickException(f"{target} exists already. Give a new name, or a folder.")
    return path


def _list_keys(unchecked: list[Unchecked]) -> None:
    if not unchecked:
        return
    click.echo(
        "\nThe database that was replaced could not tell which keys of these clubs have been "
        "stopped since the backup, so all of them work. Look them over."
    )
    for club, added_keys in unchecked:
        click.echo(f"\n{club['name']}, made on {club['created_at'][:10]}")
        click.echo(f"  The owner's key. To replace it: scorekeeper replace-owner-key {club['id']}")
        for key in added_keys:
            does = "scores a game" if key["game"] else "watches" if key.get("watch") else "scores"
            label = f": {key['label']}" if key["label"] else ""
            click.echo(f"  Key {key['id']}, made on {key['created_at'][:10]}, {does}{label}")
    if any(club.added_keys for club in unchecked):
        click.echo("\nAn owner can stop a key on the page, or with DELETE /club/keys/ID.")
