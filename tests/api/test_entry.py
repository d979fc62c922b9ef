"""A game carries the entry of the log that made its version."""

from ..support.client import ok


def test_every_reply_has_the_entry_as_the_log_shows_it(api):
    game = api.start()
    replies = [game.get()]
    for route, body in [
        ("POST /rolls", {"dice": "115234", "bank": True}),
        ("PUT /turns/1", {"points": 300}),
        ("POST /undo", {}),
        ("PATCH", {"rules": {"target": 5000}}),
        ("POST /finish", {}),
    ]:
        replies.append(ok(game.send(route, **body)))
        assert game.get() == replies[-1]
    game.rematch()
    assert [reply["entry"] for reply in (*replies, game.get())] == game.get("/events")["items"]
