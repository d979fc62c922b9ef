"""Other people's tools, run as a user would."""

import os
import subprocess
import sys
from pathlib import Path


def run(folder, *command):
    """Gives what it printed. It must succeed."""
    tools = Path(sys.executable).parent
    environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
