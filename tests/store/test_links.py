"""Links to an evening's games outlive the deletion of any of them."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from scorekeeper.store.admin import audit

from ..support.client import Game, ok, refused


def evening(api, count):
    games = [api.start(key=api.new_club()).finish()]
    while len(games) < count:
        games.append(games[-1].rematch().finish())
    return games


def instead(game):
    return refused(game.send("GET"), 404, "not_found").get("instead")


def newest_from(game):
    """As a page follows a link."""
    id = game.id if game.send("GET").is_success else instead(game)
    while id and (rematch := Game(game.api, id).get()["rematch"]):
        id = rematch
    return id


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_every_link_leads_to_the_newest_game_that_is_left(api, order):
    games = evening(api, 3)
    left = [game.id for game in games]
    for place in order:
        assert games[place].send("DELETE").status_code == 204
        left.remove(games[place].id)
        assert {newest_from(game) for game in games} == {left[-1] if left else None}
        assert not any(audit.difference(api.store.database, id) for id in left)


def test_games_of_one_evening_can_be_deleted_at_once(api):
    for _ in range(5):
        first, *others = games = evening(api, 4)
        with ThreadPoolExecutor(3) as pool:
            replies = pool.map(lambda game: game.send("DELETE"), others)
        assert [reply.status_code for reply in replies] == [204] * 3
        assert {newest_from(game) for game in games} == {first.id}


def test_the_key_of_a_deleted_rematch_scores_the_next_and_not_the_game_before(api):
    first, mistaken = evening(api, 2)
    guests = [api.add_key(first.key, game=game.id)["key"] for game in (first, mistaken)]
    mistaken.send("DELETE")
    refused(Game(api, first.id, guests[1]).send("POST /undo"), 403, "forbidden")
    right = first.rematch()
    for key in guests:
        ok(Game(api, right.id, key).send("POST /farkles"))


@pytest.mark.parametrize(("counted", "name"), [(True, "Easter"), (False, None)])
def test_only_a_counted_game_passes_its_name_to_the_rematch(api, counted, name):
    game = api.start()
    ok(game.send("PATCH", name="Easter", counted=counted))
    rematch = game.finish().rematch().get()
    assert (rematch["name"], rematch["counted"]) == (name, True)
