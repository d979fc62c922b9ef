import threading

import pytest
from msgspec import msgpack
from sqlalchemy import func, select

from scorekeeper.farkle import turns
from scorekeeper.farkle.moves import Correct, DeclareFarkle
from scorekeeper.farkle.refusals import DiceRequired
from scorekeeper.store.admin import audit
from scorekeeper.store.games import codec, writer
from scorekeeper.store.games.log import StoredPast, TooMuchToRead
from scorekeeper.store.games.writer import Guards, TimedMove
from scorekeeper.store.tables import events, games, sheet

from ..support.client import ok, refused

READS = "", "/turns", "/stats", "/adjustments", "/scoresheet", "/events", "/export"


def everything(game):
    replies = [game.api.get(game.path + read) for read in READS]
    assert [reply.status_code for reply in replies] == [200] * len(READS)
    return [reply.text for reply in replies]


def long_game(api):
    game = api.start()
    ok(game.send("POST /moves", moves=[{"type": "declare_turn", "points": 50}] * 200))
    return game


def test_a_sheet_survives_a_tightened_rule_and_the_game_plays_on(api, monkeypatch):
    def no_more_paper(*_):
        raise DiceRequired

    game = api.start(key=api.new_club()).play("Ann: paper 350", "Bo: 111234 bank", "Ann: paper 50")
    corrected, before = ok(game.send("PUT /turns/1", points=300)), everything(game)
    monkeypatch.setattr(turns, "declare_turn", no_more_paper)
    assert everything(game) == before
    ok(game.send("POST /undo"))
    assert game.get("/turns")["items"][2]["total"] == 400
    assert ok(game.send("POST /redo"))["players"] == corrected["players"]
    refused(game.send("PUT /turns/2", points=100), 409, "correction_conflict")
    game.play("Bo: 123446 bank").finish()
    assert [row["wins"] for row in api.all_of("/club/stats", game.key)] == [1, 0]


def with_one_more_field(connection, game):
    state = connection.scalar(
        select(events.c.state).where(events.c.game == game, events.c.version == 2)
    )
    return events.update().values(state=msgpack.encode([*msgpack.decode(state), 1]))


@pytest.mark.parametrize(
    ("change", "route", "says"),
    [
        (lambda *_: events.update().values(format=99), "POST /farkles", "format 99"),
        (lambda *_: sheet.update().values(format=99), "GET /turns", "format 99"),
        (with_one_more_field, "POST /farkles", "17 fields"),
        (lambda *_: games.update().values(rules='{"jokers": 2}'), "POST /farkles", "jokers"),
        (
            lambda *_: events.update().values(
                event=func.replace(events.c.event, "points", "chips")
            ),
            "GET /export",
            "chips",
        ),
    ],
)
def test_what_this_release_does_not_know_is_refused(open_api, sqlite_url, change, route, says):
    api = open_api(sqlite_url)
    game = api.start().play("Ann: paper 350")
    with api.store.database.writing(game.id) as connection:
        connection.execute(change(connection, api.store.read.game(game.id).number))
    assert says in refused(game.send(route), 409, "unknown_format")["detail"]
    with api.store.database.reading() as connection:
        assert connection.scalar(select(func.max(events.c.version))) == 2


def test_every_field_has_its_place_in_the_stored_format():
    for kind, layout in codec.LAYOUTS.items():
        worked_out = {"total"} if kind in codec.LINES else set()
        assert set(layout.fields) == set(kind.__struct_fields__) - worked_out


def test_a_read_gives_the_sheet_of_its_own_version(api):
    game = api.start().play("Ann: paper 100", "Bo: paper 200", "Ann: paper 300")
    record = api.store.read.game(game.id)
    ok(game.send("POST /undo"))
    ok(game.play("Ann: farkle", "Bo: farkle").send("PUT /turns/1", points=900))
    assert [line.total for line in api.store.read.sheet(record)] == [100, 200, 400]


def test_no_read_takes_the_write_lock(api):
    game = api.start().play("Ann: paper 100")
    with api.store.database.writing(game.id):
        assert everything(game)


def test_a_long_correction_is_judged_with_no_lock_and_again_if_the_game_moves_on(api):
    game, rivals = long_game(api), [DeclareFarkle()]

    def correction_while_a_rival_moves(_):
        if rivals:
            move = [TimedMove(rivals.pop())]
            rival = threading.Thread(target=api.store.write.submit, args=(game.id, move, Guards()))
            rival.start()
            rival.join()
        return Correct(1, 100)

    api.store.write.submit_long(game.id, [TimedMove(correction_while_a_rival_moves)], Guards())
    assert [e["type"] for e in game.get("/events?after=201")["items"]] == [
        "declare_farkle",
        "correct",
    ]
    assert game.get("/turns?after=200")["items"][0]["total"] == 5050
    assert audit.difference(api.store.database, game.id) is None


def test_no_row_repeats_the_names(api):
    names = [chr(0x1F600 + seat) * 40 for seat in range(20)]
    game = api.start(names, max_players=20)
    ok(game.send("PATCH /players/1", name="Ann"))
    assert len(api.store.read.game(game.id).state) < 600
    assert [p["name"] for p in ok(game.send("POST /undo"))["players"]] == names


def test_a_turn_of_any_length_lists_its_rolls_and_no_row_holds_them_all(api):
    game = api.start(target=1_000_000).play("Ann: paper 50")
    faces = [2 + roll % 5 for roll in range(100)]
    rolls = [{"type": "roll", "dice": [face] * 6, "keep_best": True} for face in faces]
    ok(game.send("POST /moves", moves=[*rolls, {"type": "undo"}, {"type": "redo"}]))
    assert len(api.store.read.game(game.id).state) < 400
    ok(game.send("PUT /turns/1", points=100))
    turn = game.play("Bo: bank").get("/turns")["items"][1]
    assert [roll["dice"][0] for roll in turn["rolls"]] == faces
    assert game.get("/stats")["players"][1]["hot_dice"] == 100


@pytest.mark.parametrize("drop_later", [False, True])
def test_a_correction_of_many_lines_is_undone_whole(api, drop_later):
    game = api.start(farkle_penalty=50, farkle_penalty_after=2)
    ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}] * 120))
    before = game.get("/turns")
    ok(game.send("PUT /turns/1", points=10_000 if drop_later else 50, drop_later=drop_later))
    after = game.get("/turns")
    for route, turns_then in ("undo", before), ("redo", after):
        ok(game.send(f"POST /{route}"))
        assert game.get("/turns") == turns_then
        assert audit.difference(api.store.database, game.id) is None


def test_the_lines_that_an_entry_replaced_count_as_reading(api):
    game = api.start()
    for _ in range(2):
        ok(game.send("POST /moves", moves=[{"type": "declare_farkle"}] * 500))
    ok(game.send("PUT /turns/1", points=10_000, drop_later=True))
    record = api.store.read.game(game.id)
    with api.store.database.reading() as connection, pytest.raises(TooMuchToRead):
        StoredPast(connection, record, writer.MOST_ROWS_IN_LOCK).entry(record.game.version)
