import json
import re
import sys
import unicodedata

from openapi_spec_validator import validate

from scorekeeper.api.negotiation import MEDIA_TYPES
from scorekeeper.app import openapi_document

from ..support import ROOT
from ..support.client import OPERATIONS, SPEC, Game, bearer, example_of, ok, refused, resolved
from ..support.programs import run

SCHEMAS = SPEC["components"]["schemas"]
TAGS = [tag["name"] for tag in SPEC["tags"]]


def parameters_of(path, operation):
    listed = SPEC["paths"][path].get("parameters", []) + operation.get("parameters", [])
    return {parameter["name"]: parameter for parameter in map(resolved, listed)}


def reached(node):
    """Every object under a node of the spec, through its references."""
    if isinstance(node, dict):
        node = resolved(node)
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from reached(inner)


def example_request(path, operation, id):
    """As Swagger UI would send it."""
    parameters = parameters_of(path, operation).items()
    examples = {name: one.get("example") for name, one in parameters}
    needed = {n: "Åse" for n, one in parameters if one["in"] == "query" and one.get("required")}
    body = {"content" if takes_a_file(operation) else "json": example_of(operation)}
    return {"url": path.format_map(examples | {"id": id}), "params": needed, **body}


def takes_a_file(operation):
    return "application/octet-stream" in operation.get("requestBody", {}).get("content", ())


def test_the_committed_spec_is_valid_and_fresh():
    validate(SPEC)
    assert json.loads(openapi_document()) == SPEC, "run: scorekeeper openapi openapi/openapi.json"


def test_each_operation_is_described():
    assert len({operation["operationId"] for _, _, operation in OPERATIONS}) == len(OPERATIONS)
    for _, path, operation in OPERATIONS:
        assert operation["summary"]
        assert "default" not in operation["responses"]
        if "requestBody" in operation and not takes_a_file(operation):
            assert example_of(operation) is not None
        sent = parameters_of(path, operation).values()
        assert "example" not in str([one for one in sent if one["in"] == "header"])
        assert ("invalid_import" in str(operation)) == (path == "/imports")


def test_no_operation_or_parameter_lacks_a_description():
    lacking = []
    for _, path, operation in OPERATIONS:
        name = operation["operationId"]
        if not operation.get("description", "").partition("In place of JSON")[0]:
            lacking.append(name)
        parameters = parameters_of(path, operation).items()
        lacking += [f"{name}: {key}" for key, one in parameters if not one.get("description")]
    assert lacking == []


def test_every_error_code_is_in_the_manual_with_its_statuses():
    manual = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \|(?: ([\d, ]+) \|)?", manual, re.MULTILINE)
    assert sorted(code for code, _ in rows) == SCHEMAS["Problem"]["properties"]["code"]["examples"]
    statuses = {code: listed or "409" for code, listed in rows}
    for _, _, operation in OPERATIONS:
        for status, reply in operation["responses"].items():
            if status >= "400":
                codes = re.findall(r"`(\w+)`", resolved(reply)["description"])
                assert all(status in statuses[code] for code in codes), (status, codes)


def test_a_field_has_one_plain_type():
    for schema in reached(SCHEMAS):
        if isinstance(kinds := schema.get("type"), list):
            assert kinds[1:] == ["null"]
        assert schema.get("anyOf", [None, {"type": "null"}])[1:] == [{"type": "null"}]
    assert "required" not in SCHEMAS["HouseRules"]


def test_a_format_is_offered_only_where_its_reply_is_declared():
    for _, path, operation in OPERATIONS:
        for reply in map(resolved, operation["responses"].values()):
            default, *others = reply.get("content", ["nothing"])
            assert not (default.endswith("json") and others), operation["operationId"]
        if offered := parameters_of(path, operation).get("format"):
            types = [MEDIA_TYPES[name] for name in offered["schema"]["enum"]]
            assert types == list(operation["responses"]["200"]["content"])


def test_every_format_that_the_spec_tells_of_is_given(api):
    owner = api.new_club()
    game = api.start(key=owner).play("Ann: paper 350")
    for method, path, operation in OPERATIONS:
        told = [*operation.get("parameters", ()), *operation.get("x-format-parameters", ())]
        offered = [one for one in map(resolved, told) if one["name"] == "format"]
        for name in offered[0]["schema"]["enum"] if offered and method == "GET" else ():
            for query, accept in ({"format": name}, "*/*"), ({}, MEDIA_TYPES[name]):
                headers = bearer(owner) | {"Accept": accept}
                reply = api.get(path.format(id=game.id), params=query, headers=headers)
                assert reply.is_success
                assert reply.headers["Content-Type"].startswith(MEDIA_TYPES[name]), (path, name)
    refused(api.get(f"{game.path}/turns?format=csv"), 422, "invalid_request")


def test_replies_may_grow():
    for schema in reached([operation["responses"] for _, _, operation in OPERATIONS]):
        assert not schema.keys() & {"enum", "const"}
        assert schema.get("additionalProperties") is not False


def test_a_server_that_needs_a_key_says_so(open_api, sqlite_url):
    api = open_api(sqlite_url, signup_key="sesame-sesame-sesame")
    assert "needs a key first" in ok(api.get("/openapi.json"))["info"]["description"]
    assert "No key is needed" in SPEC["info"]["description"]


def test_every_operation_does_its_work_with_its_example_in_the_order_shown(api):
    """The client holds each reply to the spec, and a write must show in what is read back."""
    owner, game = bearer(api.new_club()), None
    # An example cannot hold a key or an archive that works.
    own_bodies = {
        ("POST", "/club/merges"): lambda: {"json": {"key": api.new_club()}},
        ("POST", "/club/archive"): lambda: {
            "content": api.get("/club/archive", headers=owner).content
        },
    }

    def place(listed):
        method, path, operation = listed
        return (method, path) == ("DELETE", "/club"), TAGS.index(operation["tags"][0])

    for method, path, operation in sorted(OPERATIONS, key=place):
        if operation["operationId"] == "stream_game":
            with game.stream() as events:
                assert next(events)["data"] == game.get()
            continue
        id = changed = None
        if path.startswith("/games/{id}"):
            id, changed = game.id, game.path
        elif path.endswith("/{id}"):
            changed = path.removesuffix("/{id}")
            id = ok(api.get(changed, headers=owner))["items"][0]["id"]
        before = changed and api.get(changed, headers=owner).json()
        request = example_request(path, operation, id) | own_bodies.get((method, path), dict)()
        reply = api.request(method, **request, headers=owner)
        assert reply.is_success, (path, reply.text)
        if changed:
            is_as_before = api.get(changed, headers=owner).json() == before
            assert is_as_before == (method == "GET"), (method, path)
        if (method, path) == ("POST", "/games"):
            game = Game(api, reply.json()["id"])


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


def test_no_field_or_parameter_normalises_a_long_text(api, monkeypatch):
    """Normalising accents that are out of order takes quadratic time."""
    lengths, normalize = [], unicodedata.normalize

    def measuring(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    owner, game, long = bearer(api.new_club()), api.start(), "a" + "\u0301\u0316" * 500
    for method, path, operation in OPERATIONS:
        request = example_request(path, operation, game.id) | {"headers": owner}
        in_query = (n for n, one in parameters_of(path, operation).items() if one["in"] == "query")
        faults = [{"params": {name: long}} for name in in_query]
        if isinstance(example := request.get("json"), dict):
            body = resolved(operation["requestBody"]["content"]["application/json"]["schema"])
            for name in body["properties"]:
                faults += [{"json": example | {name: value}} for value in (long, [long, long])]
        elif "requestBody" in operation:
            faults.append({"json": None, "content": long})
        for fault in faults:
            assert api.request(method, **request | fault).status_code == 422, (path, fault)
    assert 0 < max(lengths) < len(long)


def schemathesis(server, folder, *options, game=None):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance,use_after_free,unsupported_method"
    )
    (folder / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{game.id}"' if game else ""
    )
    return run(
        folder,
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
        *("--seed=1", "--generation-database=none", f"--checks={checks}"),
        *("--exclude-operation-id=stream_game", "--exclude-operation-id=erase_club", *options),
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
