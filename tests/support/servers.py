"""Real server processes on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]
IMPATIENT = [sys.executable, "-m", "tests.support.impatient", "serve", "--port", "{port}"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=60):
    """Wait for a condition. The time is a bound on a hang, not a claim about speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def environment(database_url, **settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
    settings = {"database_url": database_url, "rate_limit": "off", **settings}
    return inherited | {f"SCOREKEEPER_{k.upper()}": str(v) for k, v in settings.items()}


def command(database_url, *arguments, **settings):
    return subprocess.run(
        [*SCOREKEEPER, *map(str, arguments)],
        env=environment(database_url, **settings),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


def one_line(done):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def on_a_small_disk(folder, size):
    """What to put before a command, so that it alone sees the folder as a disk of that size."""
    folder.mkdir()
    mount = f'mount -t tmpfs -o size={size} tmpfs "$0" && exec "$@"'
    before = ["unshare", "-rm", "sh", "-c", mount, folder]
    if not shutil.which("unshare") or subprocess.run([*before, "true"]).returncode:
        pytest.skip("this system does not let a user mount a small disk")
    return before


def children(pid):
    found = []
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # a thread that has just ended
            found += map(int, (task / "children").read_text().split())
    return found


def family(pid):
    """A process and all that descend from it."""
    return [pid, *(descendant for child in children(pid) for descendant in family(child))]


class Server:
    def __init__(self, database_url, folder, *arguments, program=None, **settings):
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = Path(folder) / f"server-{self.port}.log"
        program = program or [*SCOREKEEPER, "serve", "--port", "{port}", *arguments]
        self._command = [str(word).format(port=self.port) for word in program]
        self._environment = environment(database_url, **settings)
        self.launch()

    def launch(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, env=self._environment, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def wait(self):
        until(lambda: self.listening() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        """kill -9, for the command and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        until(lambda: not self.listening())

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def workers(self):
        # Where workers are spawned, not forked, multiprocessing has a helper among them.
        return [
            c
            for c in children(self.process.pid)
            if "resource_tracker" not in Path(f"/proc/{c}/cmdline").read_text()
        ]

    @property
    def peak_megabytes(self):
        """The most that the server's processes have each had resident, added up."""
        files = (Path(f"/proc/{pid}/status") for pid in family(self.process.pid))
        return sum(int(f.read_text().split("VmHWM:")[1].split()[0]) for f in files) * 1024 / 1e6
