"""A user of the API. Every reply that it gets is checked against the committed spec."""

import json
import re
from contextlib import contextmanager
from functools import cache

import httpx
import jsonschema_rs
import msgspec

from scorekeeper.farkle import moves

from . import ROOT
from .notation import read

SPEC = json.loads((ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8"))
OPERATIONS = [
    (method.upper(), path, operation)
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
]

_ROUTES = {
    "roll": "POST /rolls",
    "keep": "POST /keeps",
    "declare_keep": "POST /keeps",
    "bank": "POST /banks",
    "declare_farkle": "POST /farkles",
    "declare_turn": "POST /turns",
    "correct": "PUT /turns/{turn}",
    "insert_turn": "POST /turns",
    "remove_turn": "DELETE /turns/{turn}",
    "undo": "POST /undo",
    "join": "POST /players",
    "change_player": "PATCH /players/{player}",
    "finish": "POST /finish",
    "piggyback": "POST /piggybacks",
    "redo": "POST /redo",
    "adjust": "POST /adjustments",
    "change_game": "PATCH ",
    "remove_player": "DELETE /players/{player}",
}


def bearer(key):
    return {"Authorization": f"Bearer {key}"} if key else {}


def resolved(node):
    """What a reference stands for, with any description of its own."""
    if "$ref" not in node:
        return node
    kind, name = node["$ref"].split("/")[-2:]
    return SPEC["components"][kind][name] | {key: node[key] for key in node if key != "$ref"}


def example_of(operation):
    for content in operation.get("requestBody", {}).get("content", {}).values():
        return content.get("example")
    return None


def refused(reply, status, code):
    assert (reply.status_code, reply.json().get("code")) == (status, code), reply.text
    assert reply.headers["Content-Type"] == "application/problem+json"
    return reply.json()


def ok(reply, status=200):
    assert reply.status_code == status, reply.text
    return reply.json()


class Api(httpx.Client):
    def __init__(self, url="http://localhost", app=None):
        super().__init__(
            base_url=url,
            transport=app and httpx.WSGITransport(app),
            timeout=60,
            trust_env=False,
            verify=False,  # plain http: loading certificates would only take time
            event_hooks={"response": [_check_against_spec]},
        )

    def start(self, names="Ann Bo", key=None, **rules):
        body = {"players": names.split() if isinstance(names, str) else names, "rules": rules}
        return Game(self, ok(self.post("/games", json=body, headers=bearer(key)), 201)["id"], key)

    def new_club(self):
        return ok(self.post("/clubs", json={"name": "Fridays"}), 201)["key"]

    def add_key(self, owner, **body):
        return ok(self.post("/club/keys", json=body, headers=bearer(owner)), 201)

    def all_of(self, url, key=None):
        items = []
        while url:
            page = ok(self.get(url, headers=bearer(key)))
            items, url = items + page["items"], page["next"]
        return items


class Game:
    def __init__(self, api, id, key=None):
        self.api, self.id, self.key, self.path = api, id, key, f"/games/{id}"

    def get(self, path=""):
        return ok(self.api.get(self.path + path))

    def send(self, route, headers=None, **body):
        method, _, path = route.partition(" ")
        headers = bearer(self.key) | (headers or {})
        return self.api.request(method, self.path + path, json=body, headers=headers)

    def enter(self, move):
        body = msgspec.to_builtins(move)
        route = _ROUTES[body.pop("type")]
        route = re.sub(r"{(\w+)}", lambda part: str(body.pop(part[1])), route)
        if isinstance(move, moves.DeclareKeep):
            body["without_roll"] = True
        return self.send(route, **body)

    def play(self, *lines):
        ids = {player["name"]: player["id"] for player in self.get()["players"]}
        for line in lines:
            for move in read(line, ids):
                ok(self.enter(move))
        return self

    def finish(self):
        ok(self.send("POST /finish"))
        return self

    def rematch(self):
        return Game(self.api, ok(self.send("POST /rematch"), 201)["id"], self.key)

    @property
    def totals(self):
        return {player["name"]: player["total"] for player in self.get()["players"]}

    @contextmanager
    def stream(self, headers=None):
        with self.api.stream("GET", f"{self.path}/stream", headers=headers) as reply:
            assert reply.status_code == 200
            yield _server_events(reply.iter_lines())


def _server_events(lines):
    event = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            event[name or "comment"] = json.loads(value) if name == "data" else value
        else:
            yield event
            event = {}


@cache
def _validator(reference):
    return jsonschema_rs.validator_for({"$ref": reference, "components": SPEC["components"]})


def _check_against_spec(reply):
    operation = operation_at(reply.request.method, reply.request.url.path)
    if not operation or reply.status_code == 500:
        return  # no operation promises a 500, and only a test of faults accepts one
    promised = resolved(operation["responses"][str(reply.status_code)])
    sent = {name for name in SPEC["components"]["headers"] if name in reply.headers}
    assert sent <= promised.get("headers", {}).keys(), "the route must declare its headers"
    kind = reply.headers.get("Content-Type", "").split(";")[0]
    asked_for_text = "format" in reply.request.url.params or "text" in reply.request.headers.get(
        "Accept", ""
    )
    if "content" not in promised or (asked_for_text and kind in ("text/plain", "text/csv")):
        return
    schema = promised["content"][kind]["schema"]
    if kind.endswith("json"):
        body = json.loads(reply.read())
        _validator(schema["$ref"]).validate(body)
        if reply.status_code >= 400:
            assert f"`{body['code']}`" in promised["description"], "the route must list its codes"


def operation_at(method, url):
    for listed, path, operation in OPERATIONS:
        if listed == method and re.fullmatch(re.sub(r"{\w+}", r"[\\w-]+", path), url):
            return operation
    return None
