"""Rows as a CSV file that Excel opens, and in which no name is a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any

from flask import Response


def csv_response(rows: Iterable[Iterable[object]], name: str, query: dict[str, Any]) -> Response:
    """`query` is a loaded CsvQuery. `name` is the file's, and must be plain ASCII."""
    separator = ";" if query["separator"] == "semicolon" else ","
    file = io.StringIO()
    file.write("\ufeff")  # without this mark Excel reads UTF-8 as the local code page
    # A club's results repeat their names and games thousands of times.
    cell = lru_cache(maxsize=1024, typed=True)(partial(_cell, separator=separator))
    csv.writer(file, delimiter=separator).writerows(map(cell, row) for row in rows)
    saved_as = {"Content-Disposition": f"attachment; filename={name}.csv"}
    return Response(file.getvalue(), headers=saved_as, mimetype="text/csv")


def _cell(value: object, separator: str) -> object:
    if isinstance(value, float) and separator == ";":
        return str(value).replace(".", ",")  # semicolons are for where decimals have commas
    if not isinstance(value, str) or not value:
        return value
    # An Excel that expects the other separator starts a cell after each of those too.
    other = "," if separator == ";" else ";"
    return other.join(f"'{part}" if _is_formula(part) else part for part in value.split(other))


def _is_formula(cell: str) -> bool:
    return unicodedata.normalize("NFKC", cell).lstrip(' "').startswith(("=", "+", "-", "@"))
