import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from ..support import missing
from ..support.client import Api
from ..support.servers import Server
from .clubs import SMALL
from .phone import HOST, Phone
from .wifi import Wifi, all_sent, at_the_table

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--ignore-certificate-errors",  # the proxy tests make their own
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    names = "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None) or missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorepad")
    server = Server(f"sqlite:///{folder}/games.db", folder)
    try:
        with Api(server.wait().url) as server.api:
            yield server
    finally:
        server.kill()


@pytest.fixture
def wifi(server):
    with closing(Wifi(server)) as wifi:
        yield wifi


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def new_phone(server=server, **options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.page.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def cut_off(new_phone, wifi):
    """A phone that has lost the server after one round, and the game."""
    game = wifi.api.start(key=wifi.api.new_club()).play("Ann: paper 100")
    phone, _ = at_the_table(new_phone, wifi, game=game, in_club=True, viewport=SMALL)
    phone.paper(200)
    all_sent(phone)
    wifi.down = True
    return phone, game
