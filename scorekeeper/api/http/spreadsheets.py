"""Rows as a CSV file that Excel opens, and in which no name is a formula."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import Response

from ...spreadsheets.cells import guarded

BLOCK = 256 * 1024  # of a file, held in memory


def csv_response(rows: Iterable[Iterable[object]], name: str, query: dict[str, Any]) -> Response:
    """`query` is a loaded CsvQuery. `name` is the file's, and must be plain ASCII.

    It is streamed from a temporary file, so that a slow reader holds up no costly work.
    """
    separator = ";" if query["separator"] == "semicolon" else ","
    # A club's results repeat their names and games thousands of times.
    cell = lru_cache(maxsize=1024, typed=True)(partial(_cell, separator=separator))
    with ExitStack() as on_failure:
        file = on_failure.enter_context(SpooledTemporaryFile(BLOCK))
        # Without its mark, Excel reads UTF-8 as the local code page.
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        csv.writer(text, delimiter=separator).writerows(map(cell, row) for row in rows)
        text.detach()
        on_failure.pop_all()
    response = Response(_blocks(file), mimetype="text/csv")
    response.headers["Content-Disposition"] = f"attachment; filename={name}.csv"
    response.content_length = file.tell()
    response.call_on_close(file.close)
    return response


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, BLOCK), b"")


def _cell(value: object, separator: str) -> object:
    if isinstance(value, float) and separator == ";":
        return str(value).replace(".", ",")  # semicolons are for where decimals have commas
    return guarded(value, separator) if isinstance(value, str) else value
