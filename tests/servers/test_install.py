"""The steps of install.md, pasted as an owner would paste them."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from ..support import ROOT, damage, manual, missing, releases
from ..support.client import Game, bearer, ok, refused
from ..support.commands import output
from ..support.releases import OWNER
from ..support.servers import command

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the steps are for Linux")

DEFAULT_FILE = ".local/share/scorekeeper/scorekeeper.db"


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def machine(tmp_path):
    machine = manual.Machine(tmp_path / "machine")
    for heading in "Write the settings", "Run it as a service":
        succeeds(machine.paste(heading))
    return machine


@pytest.fixture
def url(machine, new_database):
    """The service's database: the default file, or the PostgreSQL that its settings name."""
    if (url := new_database()).startswith("sqlite"):
        return f"sqlite:///{machine.home / DEFAULT_FILE}"
    with machine.settings.open("a") as settings:
        settings.write(f"SCOREKEEPER_DATABASE_URL='{url}?application_name=a&sslmode=disable'\n")
    return url


def test_back_up_damage_and_restore(machine, url, open_api):
    api = open_api(url)
    game = api.start(key=api.new_club()).play("Ann: paper 350")
    member = api.add_key(game.key)
    succeeds(machine.paste("Back up every night"))
    (backup,) = (machine.home / "backups").iterdir()

    api.delete(f"/club/keys/{member['id']}", headers=bearer(game.key))
    club = ok(api.get("/club", headers=bearer(game.key)))["id"]
    owner = output(url, "replace-owner-key", club).strip()
    api.store.close()
    if url.startswith("sqlite"):
        damage.zero_page(machine.home / DEFAULT_FILE, "events")
    else:
        damage.execute(url, "DELETE FROM events WHERE version = 2")
    assert "damaged" in machine.run("sudo systemctl start scorekeeper-backup").stderr
    assert list(backup.parent.glob("*.db")) == [backup]

    succeeds(machine.paste("Restore", BACKUP=backup))
    api = open_api(url)
    for stopped in member["key"], game.key:
        refused(api.get("/games", headers=bearer(stopped)), 401, "unauthorized")
    assert Game(api, game.id, owner).play("Bo: paper 500").totals == {"Ann": 350, "Bo": 500}
    succeeds(machine.run("sudo systemctl start scorekeeper-backup"))


def test_the_games_of_a_plain_serve_are_brought_along(machine, url, open_api, serve):
    own = open_api(f"sqlite:///{machine.root}/owner/{DEFAULT_FILE}")
    game = own.start(key=own.new_club()).play("Ann: paper 350")
    service = serve(url)
    succeeds(machine.paste("Bring your games along"))
    assert Game(service.api, game.id, game.key).play("Bo: farkle").totals["Ann"] == 350


def test_upgrade_and_go_back(machine, url, open_api, tmp_path):
    releases.fill(url, "0004", tmp_path)
    succeeds(machine.paste("Upgrade"))
    (backup,) = (machine.home / "before-upgrade").iterdir()
    api = open_api(url)
    before = api.all_of("/games", OWNER)
    api.start(key=OWNER)
    api.store.close()

    kept = re.search(r"kept in (.*)\.", succeeds(machine.paste("Go back", BACKUP=backup)))[1]
    assert releases.revision_at(url) == "0004"
    assert open_api(url).all_of("/games", OWNER) == before
    assert len(open_api(f"sqlite:///{kept}").all_of("/games", OWNER)) == len(before) + 1


def test_the_units_are_sound_and_the_settings_private(machine):
    machine.paste("Back up every night")
    verify = [shutil.which("systemd-analyze") or missing("systemd"), "verify"]
    units = list(machine.units.iterdir())
    done = subprocess.run([*verify, *units], capture_output=True, encoding="utf-8")
    assert (len(units), done.returncode) == (3, 0)
    assert "scorekeeper" not in done.stderr
    assert machine.settings.stat().st_mode & 0o077 == 0


def test_an_installed_copy_opens_each_released_database(serve, new_database, tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    monkeypatch.chdir(tmp_path / "installed")  # so that python -m takes this copy
    for release in releases.RELEASES:
        server = serve(url := releases.fill(new_database(), release, tmp_path))
        games = server.api.all_of("/games", OWNER)
        assert games
        for stored in games:
            game = Game(server.api, stored["id"], OWNER)
            if stored["status"] == "finished":
                ok(game.send("POST /rematch"), 200 if stored["rematch"] else 201)
            else:
                ok(game.send("POST /adjustments", player=1, points=50))
        succeeds(command(url, "check"))
        server.kill()
