"""The manual's own commands, so that tests run what an owner would paste."""

import getpass
import os
import re
import subprocess
import sys

from . import ROOT
from .servers import environment


def blocks(page, heading):
    """The code under a heading."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)


def file_written(heading):
    """What a step of the installation writes with tee."""
    return re.search(r"<<END\n(.*?)^END$", blocks("install.md", heading)[0], re.S | re.M)[1]


class Machine:
    """A folder that stands for a Debian server, on which the installation's steps can be pasted."""

    def __init__(self, root):
        self.root, self.home = root, root / "var" / "lib" / "scorekeeper"
        self.units, self.settings = root / "etc/systemd/system", root / "etc/scorekeeper.env"
        for folder in self.home, self.units, root / "usr/local/bin", root / "owner":
            folder.mkdir(parents=True)
        for path, script in _STAND_INS.items():
            program = root / path
            program.parent.mkdir(parents=True, exist_ok=True)
            program.write_text(
                f"#!/bin/sh\n{self._moved(script)}\n".replace("PYTHON", sys.executable)
            )
            program.chmod(0o755)

    def paste(self, heading, **variables):
        """Runs every block under the heading, as the server's owner."""
        return self.run("".join(blocks("install.md", heading)), **variables)

    def run(self, steps, **variables):
        steps = self._moved(steps).replace("-o scorekeeper", f"-o {getpass.getuser()}")
        own = {
            "HOME": self.root / "owner",
            "XDG_DATA_HOME": "",
            "PATH": f"{self.root}/usr/local/bin:{self.root}/bin:{os.environ['PATH']}",
            "PYTHONPATH": ROOT,
        }
        return subprocess.run(
            ["sh", "-ec", steps],
            cwd=own["HOME"],
            env=environment("") | own | variables,
            capture_output=True,
            encoding="utf-8",
        )

    def _moved(self, text):
        return re.sub(r"(?<![\w/])/(etc|opt|usr|var)/", rf"{self.root}/\1/", text)


_STAND_INS = {
    "opt/scorekeeper/bin/scorekeeper": 'exec PYTHON -m scorekeeper "$@"',
    "opt/scorekeeper/bin/pip": "",
    "bin/sudo": 'exec "$@"',
    "bin/runuser": 'shift 3; HOME=/var/lib/scorekeeper exec "$@"',
    # It runs a unit that does one job. The tests start the servers.
    "bin/systemctl": """
        unit=/etc/systemd/system/$2.service
        [ "$1" = start ] && grep -q oneshot "$unit" || exit 0
        set -a; . "$(sed -n 's/^EnvironmentFile=//p' "$unit")"
        exec runuser -u scorekeeper -- $(sed -n 's/^ExecStart=//p' "$unit")
    """,
}
