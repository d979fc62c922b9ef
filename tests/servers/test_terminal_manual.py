"""The commands of terminal.md, run against a real server."""

import os
import shutil
import subprocess

import pytest

from ..support import manual, missing


@pytest.fixture
def server(serve, sqlite_url):
    if not (shutil.which("curl") and shutil.which("sh")):
        missing("curl or sh")
    return serve(sqlite_url)


def run(server, script, game_id=""):
    script = script.replace("localhost:8000", server.url)
    environment = os.environ | {"ID": game_id}
    return subprocess.check_output(["sh", "-ec", script], env=environment, encoding="utf-8")


def test_the_game_prints_what_the_manual_shows(server):
    start, game, printed = manual.blocks("terminal.md", "A game")
    _, game_id, *_ = run(server, start).split()
    assert run(server, game, game_id) == printed


def test_the_form_fields(server):
    game = server.api.start()
    run(server, *manual.blocks("terminal.md", "Form fields"), game.id)
    assert game.totals == {"Ann": 500, "Bo": 0}
