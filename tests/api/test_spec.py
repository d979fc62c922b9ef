import json
import os
import re
import subprocess
import sys
from pathlib import Path

from openapi_spec_validator import validate

from scorekeeper.app import openapi_document

from ..support import ROOT
from ..support.client import OPERATIONS, SPEC, bearer, example_of

PLAY_WITH_GENERATED_CLIENT = """
import sys
from farkle_client import Client
from farkle_client.api.play import bank, create_game, keep, roll
from farkle_client.models import HouseRules, NewGame, NewKeep, NewRoll

with Client(sys.argv[1]) as client:
    body = NewGame(["Ann", "Bo"], rules=HouseRules(target=2000))
    game = create_game.sync(client=client, body=body)
    print(bank.sync(game.id, client=client).code)
    while game.status != "finished":
        dice = [1, 1, 1, 2, 3, 4] if game.turn.player == 1 else [2, 2, 3, 3, 4, 6]
        game = roll.sync(game.id, client=client, body=NewRoll(dice, expected_version=game.version))
        if "keep" in game.allowed:
            keep.sync(game.id, client=client, body=NewKeep(game.turn.keep_options[0].dice))
            game = bank.sync(game.id, client=client)
    print(game.winners, [player.total for player in game.players])
"""


def run(folder, *command):
    tools = Path(sys.executable).parent
    environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_the_committed_spec_is_valid_and_fresh():
    validate(SPEC)
    assert json.loads(openapi_document()) == SPEC, "run: scorekeeper openapi openapi/openapi.json"


def test_each_operation_is_described():
    assert len({operation["operationId"] for _, _, operation in OPERATIONS}) == len(OPERATIONS)
    for _, _, operation in OPERATIONS:
        assert operation["summary"]
        assert "default" not in operation["responses"]
        assert "requestBody" not in operation or example_of(operation) is not None
        assert "example" not in str(
            [p for p in operation.get("parameters", ()) if p["in"] == "header"]
        )


def test_replies_may_grow():
    def reached(node):
        if isinstance(node, dict) and "$ref" in node:
            node = SPEC["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        if isinstance(node, dict):
            yield node
        if isinstance(node, dict | list):
            for inner in node.values() if isinstance(node, dict) else node:
                yield from reached(inner)

    for schema in reached([operation["responses"] for _, _, operation in OPERATIONS]):
        assert "enum" not in schema
        assert schema.get("additionalProperties") is not False


def test_the_examples_work_in_the_order_shown(api):
    tags, owner = [tag["name"] for tag in SPEC["tags"]], api.new_club()
    ids = dict.fromkeys(("/games/{id}", "/club/keys/{id}", "/club/renames/{id}"))
    for method, path, operation in sorted(OPERATIONS, key=lambda o: tags.index(o[2]["tags"][0])):
        if operation["operationId"] != "stream_game":
            id = next((id for start, id in ids.items() if path.startswith(start)), None)
            examples = {
                p["name"]: p.get("example")
                for p in SPEC["paths"][path].get("parameters", []) + operation.get("parameters", [])
            }
            url = path.format_map(examples | {"id": id})
            reply = api.request(method, url, json=example_of(operation), headers=bearer(owner))
            assert reply.is_success, (url, reply.text)
            if method == "POST" and f"{path}/{{id}}" in ids:
                ids[f"{path}/{{id}}"] = reply.json()["id"]


def test_a_generated_client_plays_a_game(serve, sqlite_url, tmp_path):
    spec = ROOT / "openapi" / "openapi.json"
    options = f"--path={spec}", "--meta=none", "--output-path=farkle_client", "--fail-on-warning"
    run(tmp_path, sys.executable, "-m", "openapi_python_client", "generate", *options)
    output = run(tmp_path, sys.executable, "-c", PLAY_WITH_GENERATED_CLIENT, serve(sqlite_url).url)
    assert output == "roll_required\n[1] [2000, 0]\n"


def schemathesis(server, folder, *options):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance,use_after_free,unsupported_method"
    )
    return run(
        folder,
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--seed=1", "--max-examples=15", "--generation-database=none", f"--checks={checks}"),
        *("--exclude-operation-id=stream_game", *options),
    )


def test_stateful_schemathesis_finds_nothing(serve, sqlite_url, tmp_path):
    server = serve(sqlite_url)
    key = f"--header=Authorization: Bearer {server.api.new_club()}"
    output = schemathesis(server, tmp_path, "--phases=examples,coverage,fuzzing,stateful", key)
    assert re.search(r"API Links: +[1-9]", output), output


def test_schemathesis_finds_nothing_inside_a_game(serve, sqlite_url, tmp_path):
    server = serve(sqlite_url)
    game = server.api.start(target=1_000_000).play("Ann: paper 50", "Bo: farkle")
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{game.id}"\n')
    endings = "--exclude-operation-id=delete_game", "--exclude-operation-id=finish"
    schemathesis(server, tmp_path, "--phases=fuzzing", *endings)
    assert game.get()["version"] > 3
