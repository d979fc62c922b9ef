"""The static files of the scorepad and of Swagger UI."""

import hashlib
import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, send_from_directory

blp = Blueprint("pages", __name__)

SCOREPAD = Path(str(files("scorekeeper") / "scorepad"))
SWAGGER_UI = Path(str(files("flask_swagger_ui") / "dist"))
WORKER = "service-worker.js"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
# Windows takes types from its registry, where .js is often text/plain, which modules refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".webmanifest": "application/manifest+json"}


class Release(NamedTuple):
    """The scorepad's code. Its folder is named for its contents, so no browser mixes releases."""

    folder: str
    code: dict[str, bytes]


@cache
def _release() -> Release:
    paths = sorted(path for path in SCOREPAD.rglob("*") if path.suffix in (".html", ".js", ".css"))
    code = {path.relative_to(SCOREPAD).as_posix(): path.read_bytes() for path in paths}
    digest = hashlib.sha256(b"\0".join(name.encode() + code[name] for name in code))
    return Release(f"scorepad-{digest.hexdigest()[:12]}", code)


def _release_on_disk() -> Release:
    """So that an edit shows at the next reload."""
    _release.cache_clear()
    return _release()


@blp.get("/")
def scorepad() -> Response:
    folder, code = _release_on_disk()
    page = re.sub(r'"scorepad(/[^"]+\.(js|css))"', rf'"{folder}\1"', code["index.html"].decode())
    return _always_checked(page, "text/html")


@blp.get("/service-worker.js")
def service_worker() -> Response:
    folder, code = _release_on_disk()
    listed = json.dumps({"folder": folder, "files": list(code)})
    script = code[WORKER].decode().replace('"RELEASE"', json.dumps(listed))
    return _always_checked(script, _TYPES[".js"])


@blp.get("/scorepad-<string:digest>/<path:name>")
def release_file(digest: str, name: str) -> Response:
    wanted = f"scorepad-{digest}"
    folder, code = _release() if _release().folder == wanted else _release_on_disk()
    if folder != wanted or name not in code:
        abort(404)
    for_good = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(code[name], headers=for_good, mimetype=_TYPES.get(Path(name).suffix))


@blp.get("/scorepad/<path:name>")
def scorepad_file(name: str) -> Response:
    return send_from_directory(SCOREPAD, name, mimetype=_TYPES.get(Path(name).suffix))


@blp.get("/docs/<string:name>")
def swagger_ui_file(name: str) -> Response:
    return send_from_directory(SWAGGER_UI, name, mimetype=_TYPES.get(Path(name).suffix))


@blp.after_request
def _guard(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def _always_checked(text: str, mimetype: str) -> Response:
    response = Response(text, headers={"Cache-Control": "no-cache"}, mimetype=mimetype)
    response.add_etag()
    response.make_conditional(request)
    return response
