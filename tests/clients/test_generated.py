"""The clients for Python and openapi-fetch: type-checked, and run against a real server."""

import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from ..support import ROOT, missing
from ..support.programs import run

SPEC = ROOT / "openapi" / "openapi.json"
NODE_MODULES = ROOT / ".ci" / "node_modules"
PRINTED = {
    "game": "roll_required\n1 2000,0\n1000\nfinished\nRound 2, to 2,000:  > Cleo 350   Dag 200\n",
    "quick_start": "250\n",
}


@pytest.fixture
def write_programs(serve, sqlite_url, tmp_path):
    """The game beside this file and the manual's quick start, aimed at a new server."""

    def write(language, suffix):
        manual = (ROOT / "docs" / "clients.md").read_text(encoding="utf-8")
        (quick_start,) = re.findall(rf"```{language}\n(.*?)```", manual, re.DOTALL)
        game = Path(__file__).with_name(f"game{suffix}").read_text(encoding="utf-8")
        url = serve(sqlite_url).url
        for name, source in ("game", game), ("quick_start", quick_start):
            aimed = source.replace("http://localhost:8000", url)
            (tmp_path / f"{name}{suffix}").write_text(aimed, encoding="utf-8")
        return [f"{name}{suffix}" for name in PRINTED]

    return write


def test_python(write_programs, tmp_path):
    if not find_spec("mypy"):
        missing("mypy")
    options = f"--path={SPEC}", "--meta=none", "--output-path=farkle_client", "--fail-on-warning"
    run(tmp_path, sys.executable, "-m", "openapi_python_client", "generate", *options)
    programs = write_programs("python", ".py")
    # The programs are held to the client's types. Its insides are the generator's to get right.
    run(tmp_path, sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", *programs)
    assert {name: run(tmp_path, sys.executable, f"{name}.py") for name in PRINTED} == PRINTED


def test_typescript(write_programs, tmp_path):
    if not (shutil.which("node") and (NODE_MODULES / "openapi-fetch").exists()):
        missing("Node.js, or what .ci/package.json lists,")
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    run(tmp_path, "node_modules/.bin/openapi-typescript", SPEC, "-o", "api.d.ts")
    options = "--strict", "--module", "nodenext"
    programs = write_programs("ts", ".mts")
    run(tmp_path, "node", "node_modules/typescript/bin/tsc", *options, *programs)
    assert {name: run(tmp_path, "node", f"{name}.mjs") for name in PRINTED} == PRINTED
