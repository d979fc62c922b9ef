from .test_feed import heard


def test_a_version_that_is_announced_late_does_not_take_a_stream_back(api):
    """Two requests commit in one order, and may reach the feed in the other."""
    game = api.start().play("Ann: farkle")
    late = api.store.read.game(game.id)
    listener = api.store.feed.listen(game.id)
    game.play("Bo: farkle")
    api.store.feed.publish(late)
    game.play("Ann: farkle")
    assert heard(listener) == [2, 3, 4]
    api.store.feed.leave(listener)
