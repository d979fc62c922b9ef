"""From a URL to a database that is ready for this release."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, exc, inspect, make_url, text

from ..database import Database, Unavailable, Unusable, first_line
from ..db.postgres import Postgres
from ..db.sqlite import SQLite
from .progress import Progress

VERSION_TABLE = "alembic_version"


def locate(url: str) -> Database:
    """The database that a URL names, not yet touched."""
    try:
        parsed = make_url(url)
        backend = parsed.get_backend_name()
        if backend == "sqlite":
            return SQLite(parsed)
        if backend in ("postgresql", "postgres"):
            return Postgres(parsed)
    except (exc.ArgumentError, ValueError):
        pass  # its message may repeat a password
    raise Unusable("The database URL must be like sqlite:///FILE or postgresql://USER@HOST/NAME.")


def migrate(database: Database, to: str = "head") -> str | None:
    """Upgrade a database, or fill an empty one. Gives the revision that it had."""
    try:
        with database.migrating() as connection:
            found = revision(connection)
            refuse_newer(database, found)
            upgrade(connection, to)
        if is_older(found):
            database.compact()
        return found
    except (Unavailable, OSError, exc.DBAPIError) as error:
        raise Unusable(
            f"Cannot use the database at {database.place}: {first_line(error)}"
        ) from None
    finally:
        database.close()  # a server may fork next, and connections must not cross a fork


def upgrade(connection: Connection, to: str) -> None:
    """Run the migrations within the connection's transaction."""
    config = alembic_config()
    with Progress("Upgrading the database") as progress:
        config.attributes.update(connection=connection, progress=progress)
        command.upgrade(config, to)


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    found: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    return found


def revision_of(database: Database) -> str | None:
    with database.reading() as connection:
        return revision(connection)


@cache
def tables_at(revision: str) -> frozenset[str]:
    """The names of the tables that a database has at that revision."""
    with create_engine("sqlite://", poolclass=NullPool).begin() as empty:
        upgrade(empty, revision)
        return frozenset(inspect(empty).get_table_names())


def latest_revision() -> str:
    return _known_revisions()[0]


def is_older(found: str | None) -> bool:
    return found in _known_revisions()[1:]


def is_newer(found: str | None) -> bool:
    return found is not None and found not in _known_revisions()


def refuse_newer(database: Database, found: str | None) -> None:
    if is_newer(found):
        raise Unusable(
            f"The database at {database.place} is from a newer release of scorekeeper. "
            "Upgrade scorekeeper to open it, or restore a backup from before."
        )


def alembic_config() -> Config:
    # A wheel carries the migrations inside the package; a checkout has them beside it.
    package = Path(__file__).resolve().parents[2]
    inside = package / "migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache
def _known_revisions() -> list[str]:
    """The latest comes first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]
