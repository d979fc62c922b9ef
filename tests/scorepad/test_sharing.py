from playwright.sync_api import expect


def test_a_television_follows_live_into_the_rematch(phone, new_phone):
    game = phone.start("Åse", "Bo", "Cleo", "Dag")
    television = new_phone(viewport={"width": 1280, "height": 720}, has_touch=False)
    television.page.goto(phone.link("To watch"))
    television.sees("Round 1")
    for round in range(1, 6):
        game.play(
            *(
                f"{n}: paper {round * step % 2150}"
                for n, step in zip(game.totals, (550, 1300, 850, 350), strict=True)
            )
        )
    phone.sees("Round 6")
    phone.roll("112345")
    expect(television.page.get_by_role("img", name="1 1 2 3 4 5")).to_be_visible()
    television.look_at("television")
    expect(television.button("Die 1")).to_have_count(0)
    game.finish()
    television.sees("wins!")
    television.look_at("television winner")
    rematch = game.rematch()
    television.sees("Round 1")
    rematch.send("DELETE")
    television.sees("This game does not exist")


def test_a_scoring_link_carries_a_one_game_key_that_never_reaches_a_url(phone, new_phone):
    game, guest, asked = phone.start("Ann", "Bo"), new_phone(), []
    link = phone.link("To score")
    key = link.partition("#")[2].partition("key=")[2]
    assert [added["game"] for added in game.api.all_of("/club/keys", game.key)] == [game.id]
    guest.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    guest.page.goto(link)
    guest.roll("111234")
    guest.tap("Bank 1,000")
    phone.sees_totals("1,000", "0")
    assert key != game.key
    assert key not in guest.page.url + str(asked)

    game.finish()
    guest.tap("Rematch", "Farkle")
    phone.sees("Nothing for Bo.")
    phone.tap("Share")
    phone.page.get_by_label("To score").check()
    phone.tap("Stop this link")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    guest.tap("Farkle")
    guest.sees("The key is not valid.")
    phone.open(game)
    phone.sees("wins!")
    assert key not in phone.link("To score")


def test_a_key_is_asked_for_only_where_the_server_needs_one(new_phone, serve, sqlite_url):
    phone = new_phone(serve(sqlite_url, signup_key="sesame"))
    phone.fill_in("Ann", "Bo")
    phone.tap("Start the game")
    for key, outcome in ("barley", "The key is not valid."), ("sesame", "Round 1"):
        phone.page.get_by_label("The sign-up key").fill(key)
        phone.tap("Save")
        phone.sees(outcome)


def test_a_watcher_polls_when_the_server_has_no_stream_to_spare(new_phone, serve, sqlite_url):
    server = serve(sqlite_url, max_streams=0)
    phone, game = new_phone(server), server.api.start()
    phone.open(game, "?watch")
    phone.sees_totals("0", "0")
    game.play("Ann: paper 350")
    phone.sees_totals("350", "0")
