"""The scorekeeper command in this process, which saves a second on each."""

import re
from contextlib import closing

from click.testing import CliRunner
from sqlalchemy import select

from scorekeeper.cli import main
from scorekeeper.store.admin.migration import locate
from scorekeeper.store.tables import metadata


def run(database_url, *arguments):
    return CliRunner().invoke(
        main,
        list(map(str, arguments)),
        env={"SCOREKEEPER_DATABASE_URL": database_url},
        catch_exceptions=False,
    )


def output(database_url, *arguments):
    done = run(database_url, *arguments)
    assert done.exit_code == 0, done.output
    return done.stdout


def refusal(database_url, *arguments):
    done = run(database_url, *arguments)
    assert done.exit_code == 1, done.output
    # A job that takes over a second also tells how far it has come.
    (line,) = (it for it in done.stderr.splitlines() if not re.search(r": [\d,]+ of [\d,]+$", it))
    return line


def rows(url):
    """All that a database holds."""
    with closing(locate(url)) as database, database.reading() as connection:
        return {
            name: set(connection.execute(select(table))) for name, table in metadata.tables.items()
        }
