"""Behind the manual's Caddy and nginx, over TLS, at /farkle/."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from ..support.client import Api, bearer, ok
from ..support.proxies import Proxy
from .phone import HOST


@pytest.fixture(params=["caddy", "nginx"])
def proxy(request, serve, sqlite_url, tmp_path):
    server = serve(sqlite_url, trusted_proxies=1)
    with closing(Proxy(request.param, server, tmp_path)) as proxy:
        proxy.server, proxy.home = server, f"https://{HOST}:{proxy.port}/farkle/"
        yield proxy


@pytest.fixture
def phone_behind(new_phone, proxy):
    """Makes phones, none of which may ask for anything outside the sub-path."""
    asked = []

    def phone_behind(**options):
        phone = new_phone(proxy.server, **options)
        phone.url = proxy.home
        phone.page.context.on("request", lambda request: asked.append(request.url))
        return phone

    yield phone_behind
    inside = proxy.home.rstrip("/"), "data:", "blob:"
    assert [url for url in asked if not url.startswith(inside)] == []


def test_a_game_with_a_watcher_a_wiped_phone_and_an_outage(proxy, phone_behind):
    phone, watcher = phone_behind(), phone_behind()
    page = phone.page
    page.goto(proxy.home.rstrip("/"))
    expect(page).to_have_url(proxy.home)
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        game = phone.start("Ann", "Bo")
    (cookie,) = page.context.cookies()
    assert (cookie["path"], cookie["secure"]) == ("/farkle/club/cookie", True)
    assert page.evaluate("navigator.serviceWorker.ready.then((own) => own.scope)") == proxy.home

    with watcher.page.expect_response("**/stream") as stream:
        watcher.page.goto(phone.link("To watch"))
    assert stream.value.status == 200
    phone.roll("111234")
    phone.tap("Bank 1,000")
    watcher.sees_totals("1,000", "0")

    page.evaluate("localStorage.clear()")  # as Safari does; the cookie brings the club back
    page.reload()
    phone.sees_totals("1,000", "0")
    proxy.server.kill()
    page.reload()
    phone.roll("555234")
    phone.tap("Bank 500")
    proxy.server.launch().wait()
    watcher.sees_totals("1,000", "500")

    game.play("Ann: paper 9000")
    phone.sees_totals("10,000", "500")
    phone.roll("223466")
    watcher.sees("Ann wins")
    assert game.get()["winners"] == [1]
    assert game.id not in proxy.log + proxy.server.log


def test_swagger_ui_and_the_links_in_replies(proxy, phone_behind, cleanup):
    page = phone_behind(viewport={"width": 1100, "height": 900}).page
    page.goto(f"{proxy.home}docs")
    start = page.locator("[id$='-create_game'].opblock")
    start.locator(".opblock-summary-control").click()
    with page.expect_response(lambda reply: reply.request.method == "POST") as answered:
        start.get_by_role("button", name="Execute").click()
    assert answered.value.url.partition("?")[0] == f"{proxy.home}games"
    path = f"/farkle/games/{answered.value.json()['id']}"
    assert answered.value.headers["location"] == path

    api = cleanup.enter_context(Api(proxy.url))
    assert ok(api.get("/farkle/openapi.json"))["servers"] == [{"url": "/farkle"}]
    key = proxy.server.api.new_club()
    games = [proxy.server.api.start(key=key).id for _ in range(3)]
    assert [game["id"] for game in api.all_of("/farkle/games?limit=1", key)] == games[::-1]
    export = api.get(f"{path}/export").content + b" " * 2**21  # over nginx's own limit
    imported = api.post("/farkle/imports", content=export, headers=bearer(key))
    assert ok(api.get(imported.headers["Location"]))["id"] == imported.json()["id"]

    proxy.server.kill()
    assert api.get(path).status_code == 502
    assert answered.value.json()["id"] not in proxy.log


def test_the_page_is_compressed_and_the_stream_is_not_held_back(proxy, cleanup):
    api = cleanup.enter_context(Api(f"{proxy.url}/farkle"))
    assert "gzip" in api.headers["Accept-Encoding"]
    for path in "/", "/scorepad/main.js", "/scorepad/ui/base.css":
        assert api.get(path).headers.get("Content-Encoding") == "gzip", path

    game = api.start()
    with game.stream() as events:
        assert next(events)["id"] == "1"
        for version in 2, 3:
            etag = api.get(game.path).headers["ETag"]
            ok(game.send("POST /farkles", {"If-Match": etag}))
            assert next(events)["id"] == str(version)
        game.send("DELETE")
        assert next(events)["event"] == "deleted"
