import json
import re
import sys

from openapi_spec_validator import validate

from scorekeeper.app import openapi_document

from ..support import FIXTURES
from ..support.client import OPERATIONS, SPEC, Game, bearer, example_of, ok, resolved
from ..support.programs import run

SCHEMAS = SPEC["components"]["schemas"]
TAGS = [tag["name"] for tag in SPEC["tags"]]


def parameters_of(path, operation):
    listed = SPEC["paths"][path].get("parameters", []) + operation.get("parameters", [])
    return {parameter["name"]: parameter for parameter in map(resolved, listed)}


def example_request(path, operation, id):
    """As Swagger UI would send it."""
    parameters = parameters_of(path, operation).items()
    examples = {name: one.get("example") for name, one in parameters}
    needed = {n: "Åse" for n, one in parameters if one["in"] == "query" and one.get("required")}
    is_file = "application/octet-stream" in operation.get("requestBody", {}).get("content", ())
    body = {"content" if is_file else "json": example_of(operation)}
    return {"url": path.format_map(examples | {"id": id}), "params": needed, **body}


def test_the_committed_spec_is_valid_and_fresh():
    validate(SPEC)
    assert json.loads(openapi_document()) == SPEC, "run: scorekeeper openapi openapi/openapi.json"


def test_every_released_name_is_kept():
    released = json.loads((FIXTURES / "names-2.json").read_text(encoding="utf-8"))
    operations = {
        operation["operationId"]: {method, path, *parameters_of(path, operation)}
        for method, path, operation in OPERATIONS
    }
    for name, words in released["operations"].items():
        assert operations[name] >= set(words.split())
    for name, fields in released["schemas"].items():
        assert SCHEMAS[name]["properties"].keys() >= set(fields.split())


def test_each_operation_is_described():
    assert len({operation["operationId"] for _, _, operation in OPERATIONS}) == len(OPERATIONS)
    for _, path, operation in OPERATIONS:
        assert operation["summary"]
        assert "default" not in operation["responses"]
        assert "requestBody" not in operation or example_of(operation) is not None
        sent = parameters_of(path, operation).values()
        assert "example" not in str([one for one in sent if one["in"] == "header"])
        assert ("invalid_import" in str(operation)) == (path == "/imports")


def test_a_reply_that_is_json_by_default_declares_nothing_else():
    for _, _, operation in OPERATIONS:
        for reply in map(resolved, operation["responses"].values()):
            default, *others = reply.get("content", ["nothing"])
            assert not (default.endswith("json") and others), operation["operationId"]


def test_replies_may_grow():
    def reached(node):
        if isinstance(node, dict):
            node = resolved(node)
            yield node
        if isinstance(node, dict | list):
            for inner in node.values() if isinstance(node, dict) else node:
                yield from reached(inner)

    for schema in reached([operation["responses"] for _, _, operation in OPERATIONS]):
        assert not schema.keys() & {"enum", "const"}
        assert schema.get("additionalProperties") is not False


def test_a_server_that_needs_a_key_says_so(open_api, sqlite_url):
    api = open_api(sqlite_url, signup_key="sesame-sesame-sesame")
    assert "needs a key first" in ok(api.get("/openapi.json"))["info"]["description"]
    assert "No key is needed" in SPEC["info"]["description"]


def test_every_operation_does_its_work_with_its_example_in_the_order_shown(api):
    """The client holds each reply to the spec, and a write must show in what is read back."""
    owner = api.new_club()
    ids = dict.fromkeys(("/games/{id}", "/club/keys/{id}", "/club/renames/{id}"))

    def read_back(start):
        url = f"/games/{ids[start]}" if start == "/games/{id}" else start.removesuffix("/{id}")
        return api.get(url, headers=bearer(owner)).json()

    for method, path, operation in sorted(OPERATIONS, key=lambda o: TAGS.index(o[2]["tags"][0])):
        start = next((start for start in ids if path.startswith(start)), None)
        if operation["operationId"] == "stream_game":
            with Game(api, ids[start]).stream() as events:
                assert next(events)["data"] == read_back(start)
            continue
        before = start and read_back(start)
        request = example_request(path, operation, ids.get(start))
        reply = api.request(method, **request, headers=bearer(owner))
        assert reply.is_success, (path, reply.text)
        assert not start or (read_back(start) == before) == (method == "GET"), (method, path)
        if method == "POST" and f"{path}/{{id}}" in ids:
            ids[f"{path}/{{id}}"] = reply.json()["id"]


def test_every_operation_gives_the_usual_errors_that_it_lists(api):
    owner, game = bearer(api.new_club()), api.start()
    for method, path, operation in OPERATIONS:
        request = example_request(path, operation, game.id) | {"headers": owner}
        wrong = {422: {"params": {"nonsense": 1}}}
        if "{id}" in path:
            wrong[404] = example_request(path, operation, "unknown")
        if isinstance(example_of(operation), dict):
            wrong[400] = {"json": None, "content": "{"}
        if operation.get("security"):
            wrong[401] = {"headers": {}}
        if method != "GET":
            wrong[403] = {"headers": {"Origin": "http://elsewhere.test"}}
        if "If-Match" in parameters_of(path, operation):
            wrong[412] = {"headers": {"If-Match": '"0-0"'}}
        for status, fault in wrong.items():
            assert api.request(method, **request | fault).status_code == status, (method, path)


def schemathesis(server, folder, *options, game=None):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance,use_after_free,unsupported_method"
    )
    # The spec tells of text and CSV in words only.
    (folder / "schemathesis.toml").write_text(
        '[parameters]\n"query.format" = "json"\n'
        + (f'"path.id" = "{game.id}"\n' if game else "")
        + '[[operations]]\ninclude-operation-id = "get_scoresheet"\n'
        + 'parameters = { "query.format" = "csv" }\n'
    )
    return run(
        folder,
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--seed=1", "--generation-database=none", f"--checks={checks}"),
        *("--exclude-operation-id=stream_game", *options),
        f"--header=Authorization: Bearer {server.api.new_club()}",
    )


def test_stateful_schemathesis_finds_nothing(serve, sqlite_url, tmp_path):
    server = serve(sqlite_url)
    output = schemathesis(server, tmp_path, "--phases=coverage,stateful", "--max-examples=8")
    assert re.search(r"API Links: +[1-9]", output), output


def test_schemathesis_finds_nothing_inside_a_game(serve, sqlite_url, tmp_path):
    server = serve(sqlite_url)
    game = server.api.start(target=1_000_000).play("Ann: paper 50", "Bo: farkle")
    endings = "--exclude-operation-id=delete_game", "--exclude-operation-id=finish"
    schemathesis(server, tmp_path, "--phases=fuzzing", "--max-examples=15", *endings, game=game)
    assert game.get()["version"] > 3
