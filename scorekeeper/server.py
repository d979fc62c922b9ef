"""Running the app under granian, and telling the user where to find it."""

import gc
import ipaddress
import logging
import multiprocessing
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIApplication

import click
import segno
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from .app import assemble, create_app
from .request_log import TIME_FORMAT, RequestLog
from .settings import Settings

SPARE_THREADS = 64  # each stream holds a thread; these are left for everything else
SPARE_CONNECTIONS = 4096


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    address = _free_address(host, port)
    place = create_app(settings).extensions["store"].database.place
    allow_open_files(settings.max_streams + SPARE_CONNECTIONS + 256)
    server = Granian(
        "scorekeeper",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=settings.max_streams + SPARE_THREADS,
        backpressure=settings.max_streams + SPARE_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=1,  # streams never end by themselves
        log_level=LogLevels.error,
    )
    threading.Thread(target=_greet, args=(address, port, place), daemon=True).start()
    server.serve(target_loader=partial(_start_worker, settings), wrap_loader=False)


def _start_worker(settings: Settings) -> WSGIApplication:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", TIME_FORMAT))
    logging.getLogger("scorekeeper").addHandler(handler)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app = assemble(settings)
    gc.freeze()  # what has been loaded is never garbage, and walking it would stall a request
    return RequestLog(app.wsgi_app)


def _end_with_parent() -> None:
    """After kill -9 of the command, a worker left behind would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _free_address(host: str, port: int) -> str:
    """The host as an IP address. Granian would share a port in use without a word."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda info: info[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        cause = os.strerror(error.errno) if type(error) is OSError and error.errno else error
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {cause}. Try another --host or --port."
        ) from None
    return str(address[0])


def allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _greet(address: str, port: int, place: str) -> None:
    bound = ipaddress.ip_address(address)
    local = ("127.0.0.1" if bound.version == 4 else "::1") if bound.is_unspecified else address
    # Printed only once it is true, for the script that reads it and connects.
    while not _answers(local, port):
        time.sleep(0.02)
    own = _url(local, port)
    click.echo(f"Scorepad:  {own}\nAPI docs:  {own}docs\nData:      {place}")
    if bound.is_loopback:
        click.echo("Phones:    restart with --host 0.0.0.0 to let in phones on your network")
    elif lan := _lan_address() if bound.is_unspecified else address:
        click.echo(f"Phones:    {_url(lan, port)}")
        segno.make_qr(_url(lan, port)).terminal(compact=True, border=2)
    else:
        click.echo("Phones:    this machine has no network address")
    click.echo("Ctrl-C stops the server.")


def _answers(address: str, port: int) -> bool:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        return probe.connect_ex((address, port)) == 0


def _lan_address() -> str | None:
    # Connecting a UDP socket sends nothing; it only asks which address faces the network.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    with suppress(OSError):  # a network with no way out has no default route
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((found for found in addresses if not found.startswith("127.")), None)
    return None


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
