import re

import pytest
from playwright.sync_api import expect

from ..support.client import ok
from .clubs import SMALL

ON_ITS_SIDE = {"width": 568, "height": 320}


def says(phone, sentence):
    box = phone.page.locator(".odds")
    expect(box).to_have_text(re.compile(f"^{sentence}$".replace(" ", r"\s")))
    assert box.evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")


def test_the_scorer_sees_nothing_until_odds_is_on(phone, server):
    game = server.api.start(preset="tavern").play("Ann: 112346")
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.open(game)
    phone.tap("Stats", "Play")
    assert not [url for url in asked if re.search("/(advice|chances|review)(\\?|$)", url)]
    expect(phone.page.locator(".chance, .odds")).to_have_count(0)

    phone.tap("Odds")
    best = r"Keep the 1 and roll five: you win 5\d% of the time."
    says(phone, rf"{best} As chosen, roll on: 5\d%. Bank now: \d\d%.")
    phone.look_at("advice")
    phone.press(phone.page.locator(".odds"))
    expect(phone.button("Roll 5 more")).to_be_enabled()
    says(phone, rf"{best} Bank now: 4\d%.")
    expect(phone.page.locator(".chance")).to_have_count(2)
    phone.look_at("odds")
    game.play("Ann: keep 11, 1234 keep 1, 111")
    says(phone, r"Keep them all and roll six: you win \d\d% of the time. Bank now: \d\d%.")
    game.play("Ann: keep 111, 111123")
    says(phone, r"Keep 1 1 1 1 and bank: you win \d\d% of the time. Roll on: \d\d%.")


def test_each_figure_is_for_the_dice_that_are_chosen(phone, server):
    def chances(game, query=""):
        options = game.get(f"/advice?objective=win{query}")["options"]
        return {(*(o["keep"] or ()), o["action"]): f"{o['win_chance']:.0%}" for o in options}

    game = server.api.start(target=2000).play("Ann: 111555 keep 111555, 122256")
    phone.open(game)
    phone.tap("Odds")
    expect(phone.button("Roll 1 more")).to_be_enabled()
    says(phone, f".*oll on: {chances(game)[1, 2, 2, 2, 5, 'roll']}.*")

    game = server.api.start(target=2000)
    phone.open(game)
    says(phone, "Roll six.*")
    phone.roll("15")
    odds = chances(game, "&keep=15")
    says(phone, f"Keep 1 5 and roll four: you win {odds['roll',]} .* Bank now: {odds['bank',]}.")
    phone.roll("2")
    says(phone, "")


def test_old_chances_do_not_stand_beside_new_totals(phone, server):
    phone.open(server.api.start(preset="tavern"))
    phone.tap("Odds")
    expect(phone.page.locator(".chance").first).to_contain_text("%")
    phone.page.route("**/chances", lambda route: None)
    phone.paper(3000)
    phone.sees_totals("3,000", "0")
    expect(phone.page.locator(".chance")).to_have_text(["… to win"] * 2)


def test_no_chance_from_before_the_tray_stands_beside_the_advice(phone, server):
    phone.open(server.api.start(target=1000).play("Ann: paper 1000"))
    phone.tap("Odds")
    chances = phone.page.locator(".chance")
    expect(chances).to_have_text([re.compile(r"^\d+% to win$")] * 2, use_inner_text=True)
    phone.roll("1115")
    says(phone, "Keep 1 1 1 5 and bank: you win.*")
    expect(chances).to_have_text(["… to win"] * 2)


def test_a_rival_on_an_exact_target_can_only_be_drawn_level_with(phone, server):
    game = server.api.start(exact_target=True).play("Ann: farkle", "Bo: paper 9300")
    phone.open(game.play("Ann: paper 10000", "Bo: 444123"))
    phone.tap("Odds")
    says(phone, r"Keep .* and roll \w+: you (win|draw level) [1-9]\d*% of the time.*you lose.*")


def test_only_a_certainty_reads_as_one(phone, server):
    game = server.api.start(target=3000).play("Ann: paper 9000")
    phone.open(game)
    phone.tap("Odds")
    says(phone, "Roll six: you win <1% of the time.")
    expect(phone.page.locator(".chance")).to_have_text([">99% to win", "<1% to win"])
    ok(game.send("PUT /turns/1", points=3000))
    game.play("Bo: aside 111111, 111123")
    says(phone, "Keep 1 1 1 1 and bank: you win. Roll on: \\d+%.")
    phone.open(server.api.start(target=1000).play("Ann: paper 1050", "Bo: 111523"))
    says(phone, ".* Bank now: you share the win.")


def test_odds_falls_back_to_points(phone, server):
    game = server.api.start(piggyback=True, rounds=2).play("Ann: 111234")
    phone.open(game)
    phone.tap("Odds")
    says(phone, "Keep 1 1 1 and bank: 1,000 for sure. Roll on: 8\\d\\d on average.")
    expect(phone.page.locator(".chance")).to_have_count(0)
    game.play("Ann: keep 111 bank")
    says(phone, r"Take over the 1,000: 8\d\d on average. Start afresh: 447 on average.")
    game.play("Bo: farkle", "Ann: farkle", "Bo: 123446")
    says(
        phone, r"Keep the 1 and roll five: you take the lead \d+% of the time. Bank now: you lose."
    )


@pytest.mark.parametrize("viewport", [SMALL, ON_ITS_SIDE])
def test_a_long_sentence_fits_a_small_phone_in_norwegian(new_phone, server, viewport):
    phone = new_phone(viewport=viewport, locale="nb-NO")
    game = server.api.start("Ann Bo Kristian Kristine Eli Fia Gro Hans", preset="tavern")
    phone.open(game.play("Ann: 111552"))
    phone.tap("Odds")
    phone.tap("Spar 5")
    best = r"Spar 1 1 1 5 5 og stå: du vinner \d+ % av gangene."
    says(phone, rf"{best} Med ditt valg, stå nå: \d+ %. Kast videre: \d+ %.")
    phone.look_at(f"odds {viewport['width']}")


def test_the_longest_advice_is_whole_on_a_small_phone_on_its_side(new_phone, server):
    phone = new_phone(viewport=ON_ITS_SIDE, locale="nb-NO")
    game = server.api.start(exact_target=True, target=3000, piggyback=True)
    phone.open(game.play("Ann: 111552"))
    phone.tap("Odds", "Spar 5")
    says(phone, r"Spar .* Med ditt valg, .*\.")
    phone.look_at("longest advice")


def test_a_watcher_follows_the_chances_or_is_told_why_there_are_none(new_phone, server):
    game = server.api.start("Ann Bo Cy", preset="tavern")
    watcher = new_phone(viewport={"width": 1280, "height": 720})
    watcher.open(game, "?watch")
    chances = watcher.page.locator(".chance")
    expect(chances).to_have_text([re.compile(r"^[23]\d% to win$")] * 3)
    game.play("Ann: 111234 keep 1 bank", "Bo: 555234 bank", "Cy: paper 300")
    game.play("Ann: 112346 keep 11, 5523 keep 55, 23", "Bo: 111123 bank", "Cy: farkle")
    expect(chances.nth(1)).to_have_text(re.compile(r"^[89]\d% to win$"))
    watcher.look_at("chances")

    watcher.open(server.api.start(piggyback=True), "?watch")
    watcher.sees("The chance of winning cannot be worked out under these rules.")
