from contextlib import suppress

from ..support.client import Game, refused
from ..support.listeners import open_streams, read_until
from ..support.servers import until


def test_every_change_on_one_server_reaches_a_stream_on_another(serve, new_database):
    url = new_database()
    one, other = serve(url), serve(url, "--workers", "2")
    game = one.api.start()
    with game.stream() as near, Game(other.api, game.id).stream() as far:
        game.play(*["Ann: paper 50", "Bo: farkle"] * 10)
        for events in near, far:
            heard = [next(events) for _ in range(21)]
            assert [event["id"] for event in heard] == [str(version) for version in range(1, 22)]
            assert (heard[-1]["event"], heard[-1]["data"]) == ("game", game.get())
        with game.stream({"Last-Event-ID": "3"}) as reconnected:
            assert next(reconnected)["id"] == "21"
        game.send("DELETE")
        assert [[event["event"] for event in events] for events in (near, far)] == [["deleted"]] * 2


def test_a_thousand_streams_leave_room_for_writes_and_are_freed(serve, sqlite_url, cleanup):
    api = (server := serve(sqlite_url, max_streams=1000)).api
    games = [api.start() for _ in range(10)]
    streams = [
        cleanup.enter_context(s) for s in open_streams(server, [g.path for g in games] * 100)
    ]
    full = api.get(f"{games[0].path}/stream")
    assert refused(full, 503, "unavailable")["retry_after"] == int(full.headers["Retry-After"])
    for game in games:
        game.play("Ann: paper 50")
    for stream in streams:
        read_until(stream, b"id: 2\n")
        stream.close()

    def all_are_freed():
        for game in games:
            game.send("POST /farkles")  # a listener is found gone when it is next written to
        with suppress(ConnectionRefusedError):
            return [cleanup.enter_context(s) for s in open_streams(server, [games[0].path] * 1000)]
        return None

    assert len(until(all_are_freed, seconds=120)) == 1000
