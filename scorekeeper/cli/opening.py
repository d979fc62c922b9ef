"""Opening the configured database for a command, and telling of a failure in one line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from sqlalchemy import exc

from ..farkle.refusals import Refusal
from ..settings import Settings
from ..store.admin.migration import locate, revision_of
from ..store.database import Database, Unavailable, Unusable, first_line
from ..store.db.sqlite import SQLite


@contextmanager
def failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # as under `scorekeeper games | head`, which click ends quietly
    except (Unusable, Refusal) as error:
        raise click.ClickException(str(error)) from None
    except (Unavailable, exc.DBAPIError, OSError) as error:
        raise click.ClickException(f"The database cannot be used: {first_line(error)}") from None


@contextmanager
def configured_database() -> Iterator[Database]:
    url = Settings.from_environment().database_url
    with failing_in_one_line(), closing(locate(url)) as database:
        yield database


@contextmanager
def existing_database() -> Iterator[Database]:
    """Only `serve` and `restore` make a database. To other commands an empty one is a mistake."""
    with configured_database() as database:
        if isinstance(database, SQLite) and not database.path.exists():
            raise Unusable(f"There is no database at {database.place} yet.")
        if not revision_of(database):
            raise Unusable(f"The database at {database.place} is empty, or another program's.")
        yield database
