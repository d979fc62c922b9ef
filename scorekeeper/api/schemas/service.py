"""The health check and QR codes."""

from marshmallow import fields, validate

from .fields import Request
from .reply_fields import Reply, one_of, text


class HealthSchema(Reply):
    status = one_of("ok")


class NewQrCodeSchema(Request):
    link = fields.String(
        required=True,
        validate=validate.Regexp(
            "^https?://[!-~]{1,400}$", error="This must be an http or https link, in ASCII."
        ),
    )


class QrCodeSchema(Reply):
    image = text("An SVG image as a data: URL.")
