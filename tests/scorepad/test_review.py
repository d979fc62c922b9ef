"""The review and the figures, as the page shows them."""

import re

from playwright.sync_api import expect

from ..support.client import Game, ok
from .clubs import SMALL

TELEVISION = {"width": 1280, "height": 720}
CARELESS, CAREFUL = "111234 keep 1 bank", "111234 bank"


def ends_of_the_graph(phone):
    """Where each line ends, as the label of the level that is nearest."""
    return phone.page.locator(".chances svg").evaluate("""(svg) => {
      const levels = [...svg.querySelectorAll("line")];
      return [...svg.querySelectorAll("polyline")].map(({ points }) => {
        const { y } = points[points.length - 1];
        return levels.find((line) => line.y1.baseVal.value === y)?.nextSibling.textContent;
      });
    }""")


def test_everyone_gets_the_review_with_their_own_worst_decision(new_phone, server):
    game = server.api.start("Ann Bo Cy", preset="tavern")
    for _ in range(3):
        game.play(f"Ann: {CARELESS}", f"Bo: {CAREFUL}", "Cy: 123446 keep 1, 23446")
        game.play(f"Ann: {CARELESS}", "Bo: farkle", "Cy: paper 50")
    game.play("Ann: farkle", "Bo: farkle", "Cy: 115234 keep 5 bank")
    game.play("Ann: farkle", "Bo: 123446 bank", "Cy: farkle", "Ann: farkle", f"Bo: {CAREFUL}")
    for screen, query in (
        (new_phone(viewport=SMALL), ""),
        (new_phone(viewport=TELEVISION), "?watch"),
    ):
        screen.open(game, query)
        screen.sees(re.compile(r"decided it. Bo banked 1,000. That took Bo from \d\d% to \d\d%."))
        screen.sees("played best")
        expect(screen.page.locator(".mistakes .name")).to_have_text(
            ["Ann", "Ann", "Ann", "Cy", "Bo"]
        )
        expect(screen.page.locator(".mistakes li").first).to_contain_text(
            re.compile(r"Round \d: kept the 1 and banked 100. Better: keep 1\s1\s1 and bank 1,000.")
        )
        # Too many of Cy's turns were entered by their points.
        expect(screen.page.locator(".play .name")).to_have_text(["Bo", "Ann", "Cy"])
        expect(screen.page.locator(".play li").last).to_contain_text("–")
        screen.look_at(f"review {screen.page.viewport_size['width']}")
    expect(screen.page.locator(".review")).to_be_in_viewport(ratio=1)


def test_a_full_table_fits_a_television_and_a_small_phone_in_norwegian(new_phone, server):
    names = "Ann Bo Kristoffer Kristiane Eli Fia Gro Aleksander"
    game = server.api.start(names, preset="tavern")
    game.play(*(f"{name}: 115552 keep 1, 12345 keep 1 bank" for name in names.split()))
    game.play("Ann: paper 3800")
    for viewport, query in (SMALL, ""), (TELEVISION, "?watch"):
        screen = new_phone(viewport=viewport, locale="nb-NO")
        screen.open(game, query)
        expect(screen.page.locator(".mistakes li")).to_have_count(8)
        screen.look_at(f"review of eight {viewport['width']}")
    expect(screen.page.locator(".review")).to_be_in_viewport(ratio=1)


def test_whoever_is_hopelessly_last_has_not_played_best(phone, server):
    game = server.api.start("Ann Bo Cy", preset="tavern")
    ok(game.send("POST /adjustments", player=3, points=-9000))
    game.play(f"Ann: {CARELESS}", "Bo: 111523 keep 15 bank", f"Cy: {CARELESS}")
    phone.open(game.play(f"Ann: {CARELESS}", "Bo: 111123 bank").finish())
    phone.sees("Bo played best")
    expect(phone.page.locator(".play li").last).to_have_text("Cy1 decision–")
    expect(phone.page.locator(".mistakes li").last).to_contain_text(re.compile("Cy.*<0.1%"))


def test_the_first_turn_can_decide_and_an_early_end_is_on_the_graph(phone, server):
    game = server.api.start(preset="tavern")
    game.play("Ann: paper 3200", "Bo: paper 300", "Ann: paper 300", "Bo: paper 3100")
    phone.open(game.finish())
    phone.sees("Round 1 decided it. Ann banked 3,200.")
    assert ends_of_the_graph(phone) == ["100%", "0%"]


def test_neither_a_head_start_nor_a_forfeit_is_the_deciding_turn(phone, server):
    game = server.api.start(preset="tavern").play("Ann: paper 300")
    ok(game.send("POST /adjustments", player=2, points=1500))
    game.play("Bo: farkle", "Ann: farkle", "Bo: paper 1400", "Ann: paper 2500", "Bo: aside 1")
    phone.open(game.finish())
    phone.sees("Round 2 decided it. Bo banked 1,400.")


def test_a_turn_that_changed_little_decided_nothing(phone, server):
    game = server.api.start()
    ok(game.send("POST /adjustments", player=2, points=5000))
    phone.open(game.play("Ann: paper 300", "Bo: paper 350").finish())
    phone.sees("The chance of winning")
    expect(phone.page.locator(".review")).not_to_contain_text("decided it")


def test_hot_dice_alone_tell_nothing_of_luck_or_skill(phone, server):
    game = server.api.start().play("Ann: 111555 bank", "Bo: aside 1 bank")
    phone.open(game.play("Ann: aside 5 bank", "Bo: farkle").finish())
    phone.sees("also those that do not score")
    expect(phone.page.locator(".figures").first).to_contain_text("Luck per roll–")


def test_a_costly_decision_shows_its_points_with_the_keep(phone, server):
    game = server.api.start(preset="tavern").play("Ann: 444236 keep 444, 155 keep 15, 2")
    phone.open(game.play("Bo: 111234 bank").finish())
    phone.sees(re.compile(r"Round 1: kept 1\s5 and rolled on with 550. Better: keep them all"))


def test_a_rule_that_has_no_review_is_named(phone, server):
    phone.open(server.api.start(piggyback=True).play("Ann: paper 300").finish())
    why = re.compile("^There is no review. .* the rule “Piggybacking”.$")
    expect(phone.page.locator(".missing")).to_have_text(why)


def test_the_page_says_why_the_review_or_the_figures_are_missing(phone, server):
    game, missing = server.api.start(preset="tavern"), phone.page.locator(".missing")
    phone.open(game)
    phone.tap("Stats")
    expect(missing).to_contain_text("or now if you turn on Odds")
    game.finish()
    expect(missing).to_have_text("There is no review. No turn has been played.")

    problem = {"status": 503, "code": "unavailable"}
    phone.page.route("**/stats", lambda route: route.fulfill(status=503, json=problem))
    phone.page.reload()
    expect(missing.last).to_contain_text("There are no figures. The server is busy.")
    phone.page.unroute("**/stats")
    expect(phone.page.locator(".figures")).to_have_count(2)


def test_an_old_result_has_only_its_totals(phone, server):
    key = server.api.new_club()
    headers = {"Authorization": f"Bearer {key}"}
    ok(
        server.api.post(
            "/club/results", content="Date,Ann,Bo\n2020-03-31,10250,8400", headers=headers
        )
    )
    (listed,) = server.api.all_of("/games", key)
    phone.open(Game(server.api, listed["id"], key))
    phone.tap("Stats")
    phone.sees("only the totals are known")
    expect(phone.page.locator(".race, .figures")).to_have_count(0)
    phone.look_at("old result")
