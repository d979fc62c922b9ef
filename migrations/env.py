"""Run by scorekeeper on a connection of its own, or by the alembic command in a checkout."""

import logging
from contextlib import closing

from alembic import command, context
from alembic.util import CommandError
from sqlalchemy import Connection

from scorekeeper.settings import BadSetting, Settings
from scorekeeper.store.admin.migration import locate
from scorekeeper.store.database import Unavailable, Unusable
from scorekeeper.store.tables import metadata


def run(connection: Connection) -> None:
    # Batch mode must stay off. It drops and remakes a table, and dropping `games` deletes the logs.
    context.configure(connection=connection, target_metadata=metadata)
    context.config.attributes.setdefault("progress", lambda done, total: None)
    with context.begin_transaction():
        context.run_migrations()


def run_on_the_configured_database() -> None:
    if getattr(context.config.cmd_opts, "cmd", [None])[0] is command.downgrade:
        raise CommandError(
            "Migrations lead only forward. To go back, use `scorekeeper restore --no-upgrade` "
            "with a backup from before the upgrade."
        )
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
