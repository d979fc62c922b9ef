"""Links to an evening's games lead forward, also past a deleted one, and never back."""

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


def score_with(api, key, ids):
    return [id for id in ids if ok(Game(api, id, key).send("GET /access"))["score"]]


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_a_link_and_its_key_lead_only_to_the_later_games_that_are_left(api, order):
    games = evening(api, 3)
    left = [game.id for game in games]
    guests = [api.add_key(game.key, game=game.id)["key"] for game in games]
    for place in order:
        assert games[place].send("DELETE").status_code == 204
        left.remove(games[place].id)
        for at, game in enumerate(games):
            ahead = [later.id for later in games[at:] if later.id in left]
            assert newest_from(game) == (ahead[-1] if ahead else None)
            assert score_with(api, guests[at], left) == ahead
        assert not any(audit.difference(api.store.database, id) for id in left)


def test_games_of_one_evening_can_be_deleted_at_once(api):
    for _ in range(5):
        first, *others = games = evening(api, 4)
        with ThreadPoolExecutor(3) as pool:
            replies = pool.map(lambda game: game.send("DELETE"), others)
        assert [reply.status_code for reply in replies] == [204] * 3
        assert [newest_from(game) for game in games] == [first.id, None, None, None]


def test_the_key_of_a_deleted_rematch_does_not_score_the_one_that_replaces_it(api):
    first, mistaken = evening(api, 2)
    early, late = (api.add_key(first.key, game=game.id)["key"] for game in (first, mistaken))
    mistaken.send("DELETE")
    right = first.rematch()
    assert score_with(api, early, [first.id, right.id]) == [first.id, right.id]
    assert score_with(api, late, [first.id, right.id]) == []
    assert instead(mistaken) is None


def test_a_key_that_is_made_during_a_rematch_scores_it(api):
    for _ in range(10):
        first, second = evening(api, 2)
        with ThreadPoolExecutor(2) as pool:
            key, third = (
                pool.submit(api.add_key, first.key, game=first.id),
                pool.submit(second.rematch),
            )
        assert score_with(api, key.result()["key"], [third.result().id]) == [third.result().id]


@pytest.mark.parametrize(("counted", "name"), [(True, "Easter"), (False, None)])
def test_only_a_counted_game_passes_its_name_to_the_rematch(api, counted, name):
    game = api.start()
    ok(game.send("PATCH", name="Easter", counted=counted))
    rematch = game.finish().rematch().get()
    assert (rematch["name"], rematch["counted"]) == (name, True)


def test_a_guest_can_delete_a_rematch_until_something_is_entered_in_it(api):
    (first,) = evening(api, 1)
    first = Game(api, first.id, api.add_key(first.key, game=first.id)["key"])
    assert first.rematch().send("DELETE").status_code == 204
    begun = first.rematch().play("Bo: farkle")
    ok(begun.send("POST /undo"))
    for game in first, begun:
        refused(game.send("DELETE"), 403, "forbidden")
