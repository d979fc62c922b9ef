"""Old results from a spreadsheet: bringing them in, and taking them back."""

import hashlib
from datetime import UTC, datetime
from typing import Any

from flask import Response, g, request

from ...spreadsheets.doubts import DOUBTS
from ...spreadsheets.objections import Objection, Unreadable
from ...spreadsheets.reader import Answers
from ...spreadsheets.results import read_results
from ...store.ids import new_id
from ..auth.access import MEMBER, OWNER
from ..context import store
from ..http.blueprint import Blueprint
from ..http.operations import header
from ..http.paging import page
from ..http.spec import Section
from ..http.writes import idempotency_key
from ..limits.costly import costly
from ..problems import Problem
from ..schemas.old_results import OldResultsQuery, OldResultsSchema, UploadListSchema, describe
from ..schemas.queries import CursorQuery

blp = Blueprint("old_results", __name__, Section.YOUR_DATA)

_LARGEST_FILE = 8 * 1024 * 1024
_ABOUT_REPEATS = "A repeat with the same key completes the same upload, and gets the same answer."


@blp.post("/club/results", access=MEMBER.counting("imports"), invalid=["invalid_results"])
@blp.arguments(OldResultsQuery, location="query")
@blp.raw_body("application/octet-stream", "Date,Åse,Bo\n2024-03-31,10250,8400\n", _LARGEST_FILE)
@blp.doc(parameters=[header("Idempotency-Key", _ABOUT_REPEATS)])
@blp.response(200, OldResultsSchema)
def add_old_results(query: dict[str, Any], file: bytes) -> dict[str, Any]:
    """Bring in old results from a spreadsheet

    The body is a CSV file, under any content type. Each game gets totals and no turns, and one
    that the club counts already is skipped. If a cell is faulty or the reading is in doubt,
    nothing is stored, and the 422 names the cause and the parameter that settles it.
    """
    answers = Answers(**{name: query[name] for name in Answers._fields if name in query})
    club, zone, upload = g.key.club, answers.time_zone, _upload_id(file)
    with costly(large=True):
        try:
            read = read_results(file, query.get("columns", ()), answers, datetime.now(UTC))
        except Unreadable as error:
            raise _as_problem(error) from None
        if query["dry_run"]:
            return describe(read, store().old_results.count_new(club, read.games, zone), None)
        added = store().old_results.add(club, read.games, zone, upload, query.get("file_name"))
        return describe(read, added, upload if added else None)


@blp.get("/club/uploads", access=MEMBER)
@blp.arguments(CursorQuery, location="query")
@blp.response(200, UploadListSchema)
def list_uploads(query: dict[str, Any]) -> dict[str, Any]:
    """List the spreadsheets that have been brought in

    The latest comes first. An upload is listed for as long as one of its games is left.
    """
    skip = query.get("cursor", 0)
    found = store().old_results.uploads(g.key.club, skip, query["limit"] + 1)
    return page(found, query, lambda _: skip + query["limit"], lambda upload: upload._asdict())


@blp.delete("/club/uploads/<id>", access=OWNER, path={"id": "From the list of uploads."})
@blp.response(204)
def delete_upload(id: str) -> Response:
    """Take back an upload

    The games that it added are deleted for good. Those that it skipped stay, and so does a
    rematch of one of its games.
    """
    with costly(large=True):
        store().old_results.take_back(g.key.club, id)
    return Response(status=204)


def _upload_id(file: bytes) -> str:
    """A repeat of a request gets the same id, so that it finds the games of its first try."""
    key = idempotency_key()
    if key is None:
        return new_id()
    asked = b"\n".join([key.key.encode(), request.query_string, file])
    return hashlib.sha256(asked).hexdigest()[:22]


def _as_problem(error: Unreadable) -> Problem:
    detail, facts = str(error), {}
    if error.columns:
        facts["columns"] = [column._asdict() for column in error.columns]
    if any(it.code in (*DOUBTS, "no_totals") for it in error.objections):
        roles = ",".join(column.role for column in error.columns)
        detail += f" The proposal is columns={roles}. Send that if it is right, or else mend it."
    errors = [_as_error(objection) for objection in error.objections]
    return Problem(422, "invalid_results", detail, None, errors=errors, **facts)


def _as_error(objection: Objection) -> dict[str, str]:
    pointer = "".join(f"/{step}" for step in (objection.row, objection.letters) if step)
    code, value = objection.code, objection.value
    return {"pointer": pointer, "code": code, "detail": str(objection), "value": value}
