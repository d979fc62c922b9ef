"""The static files of the scorepad and of Swagger UI."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

blp = Blueprint("pages", __name__)

SCOREPAD = Path(str(files("scorekeeper") / "scorepad"))
SWAGGER_UI = Path(str(files("flask_swagger_ui") / "dist"))

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# Windows takes types from its registry, where .js is often text/plain, which modules refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}


@blp.get("/")
def scorepad() -> Response:
    return _file(SCOREPAD, "index.html")


@blp.get("/scorepad/<path:name>")
def scorepad_file(name: str) -> Response:
    return _file(SCOREPAD, name)


@blp.get("/docs/<string:name>")
def swagger_ui_file(name: str) -> Response:
    return _file(SWAGGER_UI, name)


def _file(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, mimetype=_TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
