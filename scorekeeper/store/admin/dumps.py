"""Reading a file that `pg_dump -Fc` wrote into an SQLite file.

Only its rows are read, and none of its SQL is run, so this needs no second PostgreSQL database.
"""

import re
import shutil
import subprocess
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from sqlalchemy import Column

from ..database import Unusable
from .copying import BATCH, new_file, tables_of
from .migration import VERSION_TABLE, is_newer

MAGIC = b"PGDMP"

_COPY = re.compile(r"COPY \S+\.(\w+) \((.*)\) FROM stdin;\n")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = dict(zip("bfnrtv", "\b\f\n\r\t\v", strict=True))


def convert(dump: Path, file: Path) -> None:
    script = file.with_suffix(".sql")
    _write_script(dump, script)
    versions = (row for name, rows in _tables(script) if name == VERSION_TABLE for row in rows)
    found = [row["version_num"] for row in versions]
    if len(found) != 1:
        raise Unusable(f"{dump} is not a backup of a scorekeeper database.")
    if is_newer(found[0]):
        raise Unusable(f"{dump} is from a newer release of scorekeeper.")
    with new_file(file, found[0]) as (connection, _):
        empty = tables_of(connection)
        for name, rows in _tables(script):
            if (table := empty.pop(name, None)) is None:
                continue
            typed = ({key: _value(table.c[key], row[key]) for key in row} for row in rows)
            while batch := list(islice(typed, BATCH)):
                connection.execute(table.insert(), batch)
        if empty:
            raise Unusable(f"{dump} lacks the table {next(iter(empty))}.")


def _write_script(dump: Path, script: Path) -> None:
    if not (program := shutil.which("pg_restore")):
        raise Unusable(f"{dump} was made by pg_dump. To read it, install PostgreSQL's pg_restore.")
    done = subprocess.run(
        [program, "--data-only", f"--file={script}", dump.resolve()],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise Unusable(f"{dump} cannot be read: {cause}")


def _tables(script: Path) -> Iterator[tuple[str, Iterator[dict[str, str]]]]:
    """The name and the rows of each table, in the text format of PostgreSQL's COPY."""
    with script.open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            if head := _COPY.fullmatch(line):
                columns = head[2].replace('"', "").split(", ")
                texts = takewhile(lambda text: text != "\\.\n", lines)
                yield head[1], (_row(columns, text) for text in texts)


def _row(columns: list[str], text: str) -> dict[str, str]:
    return dict(zip(columns, text.removesuffix("\n").split("\t"), strict=True))


def _value(column: Column[Any], field: str) -> object:
    if field == r"\N":
        return None
    text = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), field)
    kind = column.type.python_type
    if kind is bytes:
        return bytes.fromhex(text.removeprefix(r"\x"))
    return text == "t" if kind is bool else kind(text)
