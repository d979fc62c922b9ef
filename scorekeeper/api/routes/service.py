"""Small services for operators and apps."""

from typing import Any

import segno

from ..http.access import ANYONE
from ..http.blueprint import Blueprint
from ..http.context import store
from ..schemas.service import HealthSchema, NewQrCodeSchema, QrCodeSchema

blp = Blueprint("Service", __name__, description="The health check, and QR codes for sharing.")


@blp.operation("GET /health", ANYONE, HealthSchema)
def get_health() -> dict[str, str]:
    """Check that the database answers"""
    store().read.ping()
    return {"status": "ok"}


@blp.operation(
    "POST /qr-codes",
    ANYONE.counting("QR codes"),
    QrCodeSchema,
    body=NewQrCodeSchema,
    example={"link": "http://localhost:8000/"},
)
def draw_qr_code(body: dict[str, Any]) -> tuple[dict[str, str], dict[str, str]]:
    """Draw a link as a QR code

    The link travels in the body because it may hold a key. Nothing is stored.
    """
    image = segno.make_qr(body["link"]).svg_data_uri(scale=8, light="white", encode_minimal=False)
    return {"image": image}, {"Cache-Control": "no-store"}
