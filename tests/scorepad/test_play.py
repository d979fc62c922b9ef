import re

import pytest
from playwright.sync_api import expect

from scorekeeper.farkle.rules import RULES

from ..support.client import OPERATIONS, SPEC, Game, bearer, ok
from ..support.servers import until
from .wifi import all_sent


@pytest.mark.everyday
def test_a_whole_game(phone):
    page = phone.page
    phone.fill_in("Ann", "Bo")
    assert page.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]
    phone.press(page.get_by_text("Rules:"))
    phone.press(page.get_by_text("House rules"))
    page.get_by_label("Target", exact=True).fill("2000")
    game = phone.begin()

    phone.roll("112345")
    expect(page.get_by_role("button", pressed=True)).to_have_count(3)
    phone.tap("Keep 5", "Roll 4 more")
    phone.roll("2346")
    phone.sees("Farkle! Ann loses 200.")
    phone.look_at("farkle")

    phone.roll("111555")
    phone.tap("Roll 6 more")
    phone.sees("Hot dice!")
    phone.look_at("hot dice")
    phone.roll("22346")
    phone.tap("Erase")
    phone.roll("36")
    phone.tap("Undo Bo's farkle", *["Erase"] * 5, "Bank 1,500", "Points", "300", "Dice")
    phone.sees_totals("300", "1,500")

    phone.tap("Sheet", "Ann, round 2: +300, 300")
    phone.enter_points("825")
    phone.sees("in 00 or 50")
    phone.tap("Erase", "Erase")
    phone.enter_points(["00"])
    expect(phone.button("Ann, round 2: +800, 800")).to_be_visible()

    phone.tap("Play")
    phone.roll("555")
    phone.tap("Bank 500")
    phone.sees("Last turn: Ann needs 1,250 to lead")
    phone.look_at("final round")
    phone.tap("Farkle")
    phone.sees("Nothing for Ann.Bo wins!")
    phone.sees("Average turn")
    phone.look_at("winner")
    until(lambda: game.get()["winners"] == [2])
    assert game.totals == {"Ann": 800, "Bo": 2000}

    phone.tap("Rematch")
    phone.sees_totals("0", "0")
    phone.press(page.get_by_label("Home"))
    phone.sees("Resume")
    phone.look_at("resume")
    phone.press(page.get_by_role("link", name="Games"))
    expect(page.locator(".game-card")).to_have_count(2)
    phone.look_at("games")
    phone.press(page.get_by_role("link", name="Leaderboard"))
    phone.sees("BoWon 1 of 1")
    phone.look_at("leaderboard")


def test_the_presets_rules_are_in_view_and_decide_what_is_offered(phone):
    phone.fill_in("Åse", "Bo")
    phone.press(phone.page.get_by_text("Rules:"))
    phone.page.get_by_label("10 000").check()
    phone.sees("Three pairs1,000")
    phone.look_at("start")
    phone.begin()
    phone.roll("333344")
    expect(phone.button("Bank 600")).to_be_disabled()
    expect(phone.button("Keep 4").first).to_be_disabled()
    phone.tap("Keep 3")
    phone.page.keyboard.press("3")
    expect(phone.button("Roll on")).to_be_disabled()


def test_a_turn_by_keyboard(phone):
    game = phone.server.api.start("Åse Bo Cleo")
    game.play("Åse: paper 1050", "Bo: paper 2400", "Cleo: paper 600", "Åse: paper 2100")
    game.play("Bo: farkle", "Cleo: paper 1250")
    phone.open(game)
    phone.sees("Round 3")
    phone.page.keyboard.type("115234")
    expect(phone.button("Bank 250")).to_be_enabled()
    phone.look_at("keep")
    phone.page.keyboard.type("5r2346")
    phone.sees("Farkle!")
    phone.page.keyboard.press("Backspace")
    phone.page.keyboard.type("5b15bp750\n")
    phone.sees_totals("3,400", "2,550", "2,600")


def test_people_come_and_go_and_markup_stays_text(phone):
    markup = "<img src=x onerror=alert(1)><b>&amp;"
    game = phone.start("Ann", "Bo")
    phone.tap("Table", "Add a player")
    phone.page.get_by_label("Name", exact=True).fill("ann")
    phone.tap("Save")
    phone.sees("Someone is already called Ann.")
    phone.page.get_by_label("Name", exact=True).fill("Cy")
    phone.tap("Save")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.tap("Rename Bo")
    phone.page.get_by_label("Name", exact=True).fill(markup)
    phone.page.keyboard.press("Enter")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.tap("Sit out: Ann")
    phone.sees("Come back")
    phone.look_at("table")
    all_sent(phone)
    game.play(f"{markup}: paper 50")
    for tab in "Play", "Sheet", "Stats", "Table":
        phone.tap(tab)
        phone.sees(markup)
        assert phone.page.locator("img").count() == 0
    phone.tap("End the game now", "End the game now")
    phone.sees(f"{markup} wins!")
    phone.tap("Table", "Delete the game", "Delete the game")
    phone.page.wait_for_url("**/#/games")
    assert game.api.get(game.path).status_code == 404


def test_bokmal_with_its_refusals(new_phone, server):
    phone, game = new_phone(locale="nb-NO"), server.api.start("Åse Bo", preset="nordic")
    phone.open(game)
    phone.tap("Poeng", "5", "00")
    phone.is_refused("Stå på 500", re.compile(r"Du må ha 1\s000 for å åpne"))
    phone.tap("Bom", "Terning", *(f"Terning {face}" for face in "33355"))
    phone.sees("Angre at Åse bommet")
    phone.sees("Tre treere + to femmere = 400")
    phone.look_at("bokmal")
    assert phone.page.locator("html").get_attribute("lang") == "nb"


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_every_refusal_of_a_game_and_every_option_has_words(new_phone, locale):
    phone = new_phone(locale=locale)
    phone.page.goto(phone.url)
    known = phone.page.evaluate("""async () => {
        const { words } = await import("./scorepad/words/words.js");
        return [words.refusals, words.options, words.choices].flatMap(Object.keys);
    }""")
    conflicts = [operation["responses"].get("409") for _, _, operation in OPERATIONS]
    codes = re.findall(r"`(\w+)`", str(conflicts))
    options = SPEC["components"]["schemas"]["HouseRules"]["properties"]
    choices = [
        c for rule in RULES.values() if not isinstance(rule.values, range) for c in rule.values
    ]
    never_shown = {"preset", "invalid_entry", "too_many_rule_sets"}
    assert {*codes, *options, *choices} - set(known) <= never_shown


def test_the_page_is_served_under_a_strict_policy(server):
    policy = server.api.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    for icon in ok(server.api.get("/scorepad/manifest.webmanifest"))["icons"]:
        assert (
            server.api.get(f"/scorepad/{icon['src']}")
            .headers["Content-Type"]
            .startswith(icon["type"])
        )


def test_an_old_result_shows_its_totals_and_claims_no_more(phone):
    api = phone.server.api
    key = api.new_club()
    content = "Date,Ann,Bo\n2019-12-24,4125,7300\n"
    ok(api.post("/club/results?columns=date,total,total", content=content, headers=bearer(key)))
    (game,) = api.all_of("/games", key)
    phone.open(Game(api, game["id"]))
    phone.sees("Bo wins! An old result: only the totals are known.")
    phone.sees_totals("7,300", "4,125")
    expect(phone.page.locator(".race, .statistics")).to_have_count(0)
    phone.look_at("old result")
