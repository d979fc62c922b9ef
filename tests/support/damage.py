"""Ways in which a database goes bad."""

import sqlite3
from contextlib import closing

from scorekeeper.store.admin.migration import locate


def zero_page(file, table):
    """The first page of a table, in an SQLite file that nobody has open."""
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, [table]).fetchone()
    with open(file, "r+b") as stored:
        stored.seek((page - 1) * size)
        stored.write(bytes(size))


def execute(url, statement):
    with closing(locate(url)) as database, database.writing("damage") as connection:
        connection.exec_driver_sql(statement)
