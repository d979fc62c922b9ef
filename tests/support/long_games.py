"""Games as large as the server allows, as files that the first release could have exported."""

from .client import Game, bearer, ok

AT = "2026-01-01T12:00:00.000Z"
LONG_NAMES = [f"{'🎲' * 37}{seat:02}" for seat in range(20)]


def export(entries, names=("Ann", "Bo"), **rules):
    players = [{"id": id, "name": name} for id, name in enumerate(names, 1)]
    create = {"type": "create", "players": players, "next_player_id": len(players) + 1}
    return {
        "format_version": 1,
        "rules": {"target": 1_000_000, "max_players": 20, **rules},
        "events": [
            {"version": version, "at": AT, **entry}
            for version, entry in enumerate([create, *entries], 1)
        ],
    }


def turns(count, points=50):
    return [{"type": "declare_turn", "points": points}] * count


def imported(api, file, key=None):
    return Game(api, ok(api.post("/imports", json=file, headers=bearer(key)), 201)["id"], key)
