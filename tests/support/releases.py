"""Databases as older releases left them, of either kind."""

import shutil
from contextlib import closing

from scorekeeper.store.admin.copying import copy_database
from scorekeeper.store.admin.migration import locate, revision_of

from . import FIXTURES

OWNER = "farkle_" + "0" * 43  # opens nothing but the fixtures
RELEASES = {"0001": "database-1.sqlite", "0003": "database-3.sqlite", "0004": "database-4.sqlite"}


def fill(url, revision, folder):
    """Makes an empty database that release's fixture, and gives its URL."""
    fixture = shutil.copy(FIXTURES / RELEASES[revision], folder)
    with closing(locate(f"sqlite:///{fixture}")) as source, closing(locate(url)) as target:
        copy_database(source, target, lambda done, total: None)
    return url


def revision_at(url):
    with closing(locate(url)) as database:
        return revision_of(database)
