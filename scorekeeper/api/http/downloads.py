"""A reply that is a file to save."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Response

from ..problems import unavailable

BLOCK = 256 * 1024  # of a file, held in memory


def download(write: Callable[[IO[bytes]], None], name: str, media_type: str) -> Response:
    """`write` fills the file, and `name` is the one to save it as, in plain ASCII.

    The reply is streamed from a temporary file, so that a slow reader holds up no costly work.
    """
    with ExitStack() as on_failure:
        file = SpooledTemporaryFile(BLOCK)  # noqa: SIM115
        on_failure.callback(_discard, file)
        try:
            write(file)
            file.flush()
        except OSError:
            raise unavailable("The server has no room for its temporary file.", 60) from None
        on_failure.pop_all()
    response = Response(_blocks(file), mimetype=media_type)
    response.headers["Content-Disposition"] = f"attachment; filename={name}"
    response.content_length = file.tell()
    response.call_on_close(file.close)
    return response


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing writes what is left, which a full disk refuses again
        file.close()


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, BLOCK), b"")
