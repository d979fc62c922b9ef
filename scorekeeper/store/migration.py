"""From a URL to a database that is ready for this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, make_url

from .database import Database, Unavailable, Unusable, first_line
from .postgres import Postgres
from .sqlite import SQLite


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
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    try:
        with database.migrating() as connection:
            if set(MigrationContext.configure(connection).get_current_heads()) - known:
                raise Unusable(
                    f"The database at {database.place} is from a newer release of scorekeeper. "
                    "Upgrade scorekeeper to open it."
                )
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except (Unavailable, OSError, exc.DBAPIError) as error:
        raise Unusable(
            f"Cannot use the database at {database.place}: {first_line(error)}"
        ) from None
    finally:
        database.close()  # a server may fork next, and connections must not cross a fork


def alembic_config() -> Config:
    # A wheel carries the migrations inside the package; a checkout has them beside it.
    package = Path(__file__).resolve().parents[1]
    inside = package / "migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
