"""From a URL to a database that is ready for this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, make_url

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


def migrate(database: Database) -> None:
    config = alembic_config()
    scripts = ScriptDirectory.from_config(config)
    known = {script.revision for script in scripts.walk_revisions()}
    try:
        with database.migrating() as connection, Progress("Upgrading the database") as progress:
            found = MigrationContext.configure(connection).get_current_revision()
            if found and found not in known:
                raise Unusable(
                    f"The database at {database.place} is from a newer release of scorekeeper. "
                    "Upgrade scorekeeper to open it."
                )
            config.attributes.update(connection=connection, progress=progress)
            command.upgrade(config, "head")
        if found not in (None, scripts.get_current_head()):
            database.compact()
    except (Unavailable, OSError, exc.DBAPIError) as error:
        raise Unusable(
            f"Cannot use the database at {database.place}: {first_line(error)}"
        ) from None
    finally:
        database.close()  # a server may fork next, and connections must not cross a fork


def alembic_config() -> Config:
    # A wheel carries the migrations inside the package; a checkout has them beside it.
    package = Path(__file__).resolve().parents[2]
    inside = package / "migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    config = Config(attributes={"progress": lambda done, total: None})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
