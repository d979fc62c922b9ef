"""The alembic command, in a checkout."""

import shutil
import subprocess
import sys

from scorekeeper.store.admin.migration import latest_revision

from ..support import ROOT, releases
from ..support.servers import environment


def test_a_developer_upgrades_and_adds_a_column(new_database, tmp_path):
    url, checkout = releases.fill(new_database(), "0001", tmp_path), tmp_path / "checkout"
    for folder in "scorekeeper", "migrations":
        shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns("scorepad"))
    shutil.copy(ROOT / "pyproject.toml", checkout)

    def alembic(*arguments, fails=False):
        done = subprocess.run(
            [sys.executable, "-m", "alembic", *arguments],
            cwd=checkout,
            env=environment(url),
            capture_output=True,
            text=True,
        )
        assert bool(done.returncode) == fails, done.stderr
        return done

    assert alembic("current").stdout == "0001\n"
    assert f"-> {latest_revision()}" in alembic("upgrade", "head").stderr
    with (checkout / "scorekeeper" / "store" / "tables.py").open("a") as tables:
        tables.write('clubs.append_column(Column("motto", Text))\n')
    alembic("revision", "--autogenerate", "--rev-id=9000", "--message=Add a motto")
    script = (checkout / "migrations" / "versions" / "9000_add_a_motto.py").read_text()
    assert script.count(" op.") == script.count("op.add_column('clubs'") == 1
    alembic("upgrade", "head")
    assert "No new upgrade operations" in alembic("check").stdout
    refusal = alembic("downgrade", "-1", fails=True)
    assert "only forward" in refusal.stdout
    assert "Traceback" not in refusal.stderr
