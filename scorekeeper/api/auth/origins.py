"""Which web pages may use the API."""

import re

from flask import Flask, request
from flask_cors import CORS

from ...settings import Settings
from ..problems import Problem


def init_app(app: Flask, settings: Settings) -> None:
    listed = settings.cors_origins
    if listed:
        CORS(
            app,
            origins="*" if "*" in listed else [re.compile(f"{re.escape(o)}$") for o in listed],
            expose_headers=["ETag", "Idempotent-Replayed", "Location", "Retry-After"],
            max_age=3600,
        )

    # CORS alone would not do: a form or a text/plain fetch is sent without asking first.
    @app.before_request
    def refuse_writes_from_other_pages() -> None:
        origin = request.environ.get("HTTP_ORIGIN")
        if origin is None or request.method in ("GET", "HEAD", "OPTIONS"):
            return
        if not (from_own_page() or origin.lower() in listed or "*" in listed):
            raise Problem(
                403,
                "forbidden",
                "Pages from that origin may not write here. SCOREKEEPER_CORS_ORIGINS lists those "
                "that may.",
            )


def from_own_page() -> bool:
    """Also true with no page at all, as from curl."""
    # The browser's own word holds even behind a proxy that rewrites Host.
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    origin = request.headers.get("Origin")
    return origin is None or origin.lower().partition("://")[2] == request.host.lower()
