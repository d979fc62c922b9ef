"""Telling the user where the server is, and how to let phones in."""

import io
import ipaddress
import socket
import sys
import time
from contextlib import suppress

import click
import segno


def greet(address: str, port: int, place: str) -> None:
    bound = ipaddress.ip_address(address)
    local = ("127.0.0.1" if bound.version == 4 else "::1") if bound.is_unspecified else address
    # Printed only once it is true, for the script that reads it and connects.
    while not _answers(local, port):
        time.sleep(0.02)
    # A browser keeps its club per address, so this is the name that the manual uses too.
    own = _url("localhost" if local == "127.0.0.1" else local, port)
    click.echo(f"Scorepad:  {own}\nAPI docs:  {own}docs\nData:      {place}")
    if bound.is_loopback:
        click.echo("Phones:    restart with --host 0.0.0.0 to let in phones on your network")
    elif lan := _lan_address() if bound.is_unspecified else address:
        click.echo(f"Phones:    {_url(lan, port)}")
        show_qr_code(_url(lan, port))
    else:
        click.echo("Phones:    this machine has no network address")
    click.echo("Ctrl-C stops the server.")


def show_qr_code(link: str) -> None:
    """Only where it will scan: on a terminal that has the blocks, in colours of its own."""
    if sys.stdout.isatty() and sys.stdout.encoding.lower() in ("utf-8", "utf8"):
        code = io.StringIO()
        segno.make_qr(link).terminal(code, compact=True, border=2)
        for line in code.getvalue().splitlines():
            # The blocks are the light parts. Themes change the first 16 colours, but not these.
            click.secho(line, fg=231, bg=16)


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
