"""Rows as a CSV file that Excel opens, and in which no name is a formula."""

import codecs
import csv
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import IO, Any

from flask import Response

from ...spreadsheets.cells import guarded
from .downloads import download


def csv_response(rows: Iterable[Iterable[object]], name: str, query: dict[str, Any]) -> Response:
    """`query` is a loaded CsvQuery. `name` is the file's, and must be plain ASCII."""
    separator = ";" if query["separator"] == "semicolon" else ","
    # A club's results repeat their names and games thousands of times.
    cell = lru_cache(maxsize=1024, typed=True)(partial(_cell, separator=separator))

    def write(file: IO[bytes]) -> None:
        # Without its mark, Excel reads UTF-8 as the local code page.
        text = codecs.getwriter("utf-8-sig")(file)
        csv.writer(text, delimiter=separator).writerows(map(cell, row) for row in rows)

    return download(write, f"{name}.csv", "text/csv")


def _cell(value: object, separator: str) -> object:
    if isinstance(value, float) and separator == ";":
        return str(value).replace(".", ",")  # semicolons are for where decimals have commas
    return guarded(value, separator) if isinstance(value, str) else value
