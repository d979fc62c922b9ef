"""The clients that openapi-generator makes: compiled, and run against a real server."""

import os
import re
import shutil
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from ..support import ROOT, missing
from ..support.manual import blocks
from ..support.programs import run
from .lossy import LossyProxy

pytestmark = pytest.mark.slow

SPEC = ROOT / "openapi" / "openapi.json"
COMPILERS = [ROOT / ".ci" / "compilers" / place for place in ("libexec/kotlin/bin", "bin")]
TSC = ROOT / ".ci" / "node_modules" / "typescript" / "bin" / "tsc"
GSON = Path("/usr/share/java/gson.jar")
IN_THE_MANUAL = "http://localhost:8000"


@pytest.fixture(autouse=True)
def _tools(monkeypatch):
    if not (find_spec("openapi_generator_cli") and shutil.which("java")):
        missing("openapi-generator or Java")
    monkeypatch.setenv("PATH", os.pathsep.join([os.environ["PATH"], *map(str, COMPILERS)]))


@pytest.fixture
def server(serve, sqlite_url):
    return serve(sqlite_url)


def generate(folder, language):
    command = sys.executable, "-c", "from openapi_generator_cli import cli; cli()", "generate"
    run(folder, *command, "-i", SPEC, "-g", language, "-o", language)
    return folder / language


def program(name, url):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").replace(IN_THE_MANUAL, url)


def test_typescript_fetch(server, tmp_path):
    if not (shutil.which("node") and TSC.exists()):
        missing("Node.js, or what .ci/package.json lists,")
    generate(tmp_path, "typescript-fetch")
    (tmp_path / "game.ts").write_text(program("fetch-game.ts", server.url), encoding="utf-8")
    run(tmp_path, "node", TSC, "--strict", "--target", "es2022", "--module", "commonjs", "game.ts")
    assert run(tmp_path, "node", "game.js").splitlines() == [
        *("roll_required", "true", "1 2100,0", "finished"),
        *("finished", "deleted"),
    ]


def test_kotlin_by_the_manuals_quick_start_while_replies_are_lost(server, tmp_path, monkeypatch):
    if not (shutil.which("kotlinc") and GSON.exists()):
        missing("Kotlin or Gson")
    monkeypatch.setenv("GSON", str(GSON))
    generating, source, compiling = blocks("clients.md", "A phone app in Kotlin")
    with closing(LossyProxy(server.port)) as proxy:
        for name, text in ("QuickStart.kt", source), ("Game.kt", program("Game.kt", proxy.url)):
            (tmp_path / name).write_text(text.replace(IN_THE_MANUAL, proxy.url), encoding="utf-8")
        _, generating = generating.replace(IN_THE_MANUAL, server.url).splitlines()  # without pip
        run(tmp_path, "sh", "-ec", generating)
        assert run(tmp_path, "sh", "-ec", compiling) == "Version 1\nTotal 250\n"
        assert proxy.lost == 4

        assert run(tmp_path, "java", "-cp", f"farkle.jar:{GSON}", "GameKt").splitlines() == [
            *("wrong_dice_count", "invalid_request", "stale_version"),
            "[1] [2000, 150] at version 8",
            "finished",
            "[roll, keep, declare_turn, correct, declare_farkle, undo, declare_turn]",
            "The stream has ended.",
        ]


def test_the_dart_models(server, tmp_path):
    if not shutil.which("dart"):
        missing("Dart")
    library = generate(tmp_path, "dart") / "lib"
    run(
        library, "dart", "--suppress-analytics", "format", "--output=none", "."
    )  # which fails on a syntax error

    # The rest of the library needs packages, so take only the helpers that the models call.
    helpers = (library / "api_helper.dart").read_text(encoding="utf-8")
    constants = (library / "api.dart").read_text(encoding="utf-8")
    needed = [
        *re.findall(r"^\S+ map(?:ValueOfType|DateTime)\b.*?^}$", helpers, re.M | re.S),
        *re.findall(r"^(?:const _dateEpochMarker|bool _isEpochMarker).*$", constants, re.M),
    ]
    parts = [f"part 'model/{model.name}';" for model in (library / "model").iterdir()]
    game = program("game.dart", server.url).replace("// PARTS", "\n".join(parts + needed))
    (library / "game.dart").write_text(game, encoding="utf-8")
    (library.parent / "pubspec.yaml").unlink()  # or Dart would want to fetch those packages
    printed = run(library, "dart", "--enable-asserts", "game.dart")
    assert printed == "roll_required\n[1] [2500, 0]\nfinished\n"


def test_the_swift_models_name_no_missing_type_and_hide_no_standard_one(tmp_path):
    models = (generate(tmp_path, "swift6") / "Sources" / "OpenAPIClient" / "Models").iterdir()
    source = "\n".join(model.read_text(encoding="utf-8") for model in models)
    declared = re.findall(r"public (?:struct|enum) (\w+)", source)
    named = re.findall(r"public var \S+: \[*(\w+)", source)
    assert set(named) - set(declared) == {"String", "Int", "Int64", "Double", "Bool", "Date"}
    assert not set(declared) & {"Result", "Error", "Data", "Date", "Task", "URL", "Response"}


@pytest.mark.skipif(not shutil.which("swiftc"), reason="Swift is not installed, as on Debian 12")
def test_swift(server, tmp_path):
    package = generate(tmp_path, "swift6")
    game = program("main.swift", server.url)
    (package / "Sources" / "OpenAPIClient" / "main.swift").write_text(game, encoding="utf-8")
    sources = sorted(package.glob("Sources/**/*.swift"))
    run(
        tmp_path,
        "swiftc",
        "-swift-version",
        "6",
        "-whole-module-optimization",
        "-o",
        "game",
        *sources,
    )
    assert run(tmp_path, "./game") == "roll_required\n[1] [2100, 0]\n"
