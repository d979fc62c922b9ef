"""Run by scorekeeper on a connection of its own, or by the alembic command in a checkout."""

import logging
from contextlib import closing

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from scorekeeper.settings import BadSetting, Settings
from scorekeeper.store.admin.migration import locate
from scorekeeper.store.database import Unavailable, Unusable
from scorekeeper.store.tables import metadata


def run(connection: Connection) -> None:
    # Not in batch mode, which rebuilds an SQLite table: to drop `games` deletes every log.
    context.configure(connection=connection, target_metadata=metadata)
    context.config.attributes.setdefault("progress", lambda done, total: None)
    with context.begin_transaction():
        context.run_migrations()


def run_on_the_configured_database() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alembic.runtime.migration").setLevel(logging.INFO)  # names each upgrade
    try:
        url = Settings.from_environment().database_url
        with closing(locate(url)) as database, database.migrating() as connection:
            run(connection)
    except (BadSetting, Unavailable, Unusable) as error:
        raise CommandError(str(error)) from None


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    run_on_the_configured_database()
