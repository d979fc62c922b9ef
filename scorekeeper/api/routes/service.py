"""Small services for operators and apps."""

from typing import Any

import segno

from ...store.admin.migration import latest_revision, revision_of
from ..auth.access import ANYONE
from ..context import store
from ..http.blueprint import Blueprint
from ..http.spec import Section
from ..problems import unavailable
from ..schemas.service import HealthSchema, NewQrCodeSchema, QrCodeSchema

blp = Blueprint("service", __name__, Section.SERVICE)


@blp.get("/health", access=ANYONE)
@blp.response(200, HealthSchema)
def get_health() -> dict[str, str]:
    """Check that the server can use its database

    The answer is 503 if the database cannot be read, if it belongs to another release, or if its
    file has been removed or replaced since the server opened it.
    """
    database = store().database
    database.check_in_place()
    if (found := revision_of(database)) != latest_revision():
        raise unavailable(
            f"The database is at revision {found or 'none'}, and this server needs "
            f"{latest_revision()}. Restart the server, on the newest release that you use.",
            60,
        )
    return {"status": "ok"}


@blp.post("/qr-codes", access=ANYONE.counting("QR codes"))
@blp.arguments(NewQrCodeSchema, example={"link": "http://localhost:8000/"})
@blp.response(200, QrCodeSchema)
def draw_qr_code(body: dict[str, Any]) -> tuple[dict[str, str], dict[str, str]]:
    """Draw a link as a QR code

    The link travels in the body because it may hold a key. Nothing is stored.
    """
    image = segno.make_qr(body["link"]).svg_data_uri(scale=8, light="white", encode_minimal=False)
    return {"image": image}, {"Cache-Control": "no-store"}
