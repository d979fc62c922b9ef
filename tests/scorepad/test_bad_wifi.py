from playwright.sync_api import expect


def lose_replies(phone, pattern, count):
    """The server gets each request, and the phone does not get the first few replies."""
    sent = []

    def lose(route):
        request = route.request
        sent.append((request.headers["idempotency-key"], request.post_data_json))
        if len(sent) > count:
            return route.continue_()
        headers = {
            k: v for k, v in request.headers.items() if k in ("authorization", "idempotency-key")
        }
        reply = phone.server.api.post(
            request.url.removeprefix(phone.url), content=request.post_data, headers=headers
        )
        assert reply.is_success
        return route.abort()

    phone.page.route(pattern, lose)
    return sent


def test_a_reply_dropped_after_the_commit_counts_once(phone):
    game = phone.start("Ann", "Bo")
    sent = lose_replies(phone, "**/farkles", 2)
    phone.tap("Farkle")
    expect(phone.button("Undo Ann's farkle")).to_be_enabled()
    assert sent == [(sent[0][0], {"expected_version": 1})] * 3
    assert game.get()["version"] == 2
    expect(phone.page.get_by_role("alert")).to_have_count(0)


def test_a_game_whose_reply_is_dropped_is_made_once(phone):
    lose_replies(phone, "**/games", 1)
    game = phone.start("Ann", "Bo")
    assert len(game.api.all_of("/games", game.key)) == 1


def test_an_unsent_move_outlives_a_reload(phone):
    game = phone.start("Ann", "Bo")
    phone.roll("555234")
    phone.sees("Bank 500")
    phone.page.reload()
    phone.sees("Bank 500")
    phone.page.route("**/games/**", lambda route: route.abort())
    phone.tap("Bank 500")
    phone.sees("Offline")
    phone.page.reload()
    expect(phone.page.get_by_text("This move is saved on the phone")).to_be_visible()
    phone.look_at("offline")
    assert game.totals["Ann"] == 0
    phone.page.unroute("**/games/**")
    phone.sees_totals("500", "0")
    expect(phone.page.locator("#offline")).to_be_empty()
    assert game.get()["version"] == 3


def test_a_move_that_another_phone_got_in_before_is_not_entered(phone):
    game = phone.start("Ann", "Bo")
    phone.page.context.set_offline(True)
    phone.tap("Farkle")
    phone.sees("Offline")
    game.play("Ann: paper 300")
    phone.page.context.set_offline(False)
    phone.sees("Another phone was first")
    phone.sees_totals("300", "0")
    assert game.get()["version"] == 2
