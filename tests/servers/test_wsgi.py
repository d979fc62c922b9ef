"""The app under other servers, by the manual's commands."""

import re
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from ..support import ROOT, manual, releases
from ..support.client import bearer, ok
from ..support.servers import environment

(STEPS,) = manual.blocks("server.md", "Another WSGI server")
MOST_STREAMS = int(re.search(r"MAX_STREAMS=(\d+)", STEPS)[1])


@pytest.mark.parametrize("name", ["gunicorn", "waitress"])
def test_more_phones_than_threads_behind_a_proxy(serve, sqlite_url, tmp_path, monkeypatch, name):
    monkeypatch.chdir(ROOT)
    for variable in "HOME", "XDG_RUNTIME_DIR":  # where gunicorn keeps a socket
        monkeypatch.setenv(variable, str(tmp_path))
    (line,) = re.findall(rf"^{name}.*", STEPS, re.MULTILINE)
    options = line.replace("8000", "{port}").split()[1:]
    settings = {"max_streams": MOST_STREAMS, "rate_limit": "on", "trusted_proxies": 1}
    server = serve(sqlite_url, program=[sys.executable, "-m", name, *options], **settings)
    api, game = server.api, server.api.start(target=1000)

    with ExitStack() as held:
        phones = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(70))
        replies = [
            held.enter_context(api.stream("GET", f"{game.path}/stream", headers=phone))
            for phone in phones
        ]
        statuses = [reply.status_code for reply in replies]
        assert statuses == [200] * MOST_STREAMS + [503] * (70 - MOST_STREAMS)
        assert game.play("Ann: 111234 bank", "Bo: 223466").get()["winners"] == [1]
        for reply in replies[:MOST_STREAMS]:
            assert any('"finished"' in line for line in reply.iter_lines())

    def guess(address):
        return api.get("/games", headers={"X-Forwarded-For": address, **bearer("no")}).status_code

    assert 429 in (guess("192.0.2.1") for _ in range(300))
    assert guess("192.0.2.2") == 401


def test_of_flasks_commands_only_run_upgrades(serve, sqlite_url, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    flask = [sys.executable, "-m", "flask"]
    env = environment(releases.fill(sqlite_url, "0003", tmp_path))
    for word, says in ("routes", "/health"), ("--help", "Commands"):
        assert says in subprocess.check_output([*flask, word], env=env, encoding="utf-8")
    assert releases.revision_at(sqlite_url) == "0003"
    ok(serve(sqlite_url, program=[*flask, "run", "--port", "{port}"]).api.get("/health"))


def test_waitress_leaves_one_file_after_ctrl_c(serve, sqlite_url, tmp_path):
    factory = ["--listen=127.0.0.1:{port}", "--call", "scorekeeper.app:create_app"]
    server = serve(sqlite_url, program=[sys.executable, "-m", "waitress", *factory])
    server.api.start()
    server.process.send_signal(signal.SIGINT)
    server.process.wait(60)
    assert [file.name for file in tmp_path.glob("games.db*")] == ["games.db"]


@pytest.mark.everyday
def test_what_is_to_be_called_on_close_is_called(open_api, sqlite_url):
    api, closed = open_api(sqlite_url), []

    @api.app.after_request
    def watch(response):
        response.call_on_close(lambda: closed.append(response.status_code))
        return response

    api.get("/health")
    assert closed == [200]


@pytest.mark.everyday
@pytest.mark.parametrize(("proxies", "prefix"), [(0, ""), (1, "/farkle")])
def test_only_a_trusted_proxy_gives_the_prefix(open_api, sqlite_url, proxies, prefix):
    api = open_api(sqlite_url, trusted_proxies=proxies)
    headers = {"X-Forwarded-Prefix": "/farkle/"}
    reply = api.post("/games", json={"players": ["Ann", "Bo"]}, headers=headers)
    assert reply.headers["Location"] == f"{prefix}/games/{reply.json()['id']}"
