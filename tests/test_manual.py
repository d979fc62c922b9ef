"""The README and the manual, held against the program."""

import re
import shutil
import subprocess
import sys
import zipfile

from scorekeeper.api.limits.rates import RATES
from scorekeeper.api.schemas.events import FIELDS, MoveSchema

from .support import ROOT, missing


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_readmes_curl_turn_on_a_server_from_a_wheel(serve, sqlite_url, tmp_path, monkeypatch):
    if not (shutil.which("curl") and shutil.which("sh")):
        missing("curl or sh")
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    monkeypatch.chdir(tmp_path / "installed")  # so that python -m takes this copy
    server = serve(sqlite_url)

    blocks = re.findall(r"```sh\n([^`]*)```\s+```text\n([^`]*)```", read("README.md"))
    turn, printed = map("".join, zip(*blocks, strict=True))
    turn = turn.replace("localhost:8000", server.url)
    done = subprocess.run(["sh", "-ec", turn], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.split() == printed.split()
    faulty = turn.splitlines()[0].replace("Åse,Bo", "Åse")
    done = subprocess.run(["sh", "-c", faulty], capture_output=True, encoding="utf-8", check=True)
    assert "422 invalid_request" in done.stderr
    assert server.api.get("/scorepad/main.js").is_success
    assert server.api.get("/docs").is_success


def test_the_fields_of_each_type_of_move():
    table = read("docs/api.md").partition("| `type` | Needs | May have |")[2].split("\n\n")[0]
    printed = {}
    for row in table.splitlines()[2:]:
        kinds, needs, may = (re.findall(r"\w+", cell) for cell in row.split("|")[1:4])
        printed |= {kind: {name: name in needs for name in needs + may} for kind in kinds}
    assert printed == {kind: FIELDS[kind] for kind in MoveSchema().fields["type"].choices}


def test_each_rate_limit_is_stated():
    rows = re.findall(r"^\| .* \| (\d+ per .*) \|$", read("docs/limits.md"), re.MULTILINE)
    assert rows == list(RATES.values())
