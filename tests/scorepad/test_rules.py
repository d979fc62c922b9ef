"""House rules: setting them, keeping them, changing them, and being told of them in play."""

import re

from playwright.sync_api import expect

from ..support.servers import until
from .wifi import all_sent


def field(phone, label):
    return phone.page.get_by_label(label, exact=True)


def open_house_rules(phone):
    if not phone.page.get_by_role("dialog").count():
        phone.press(phone.page.get_by_text("Rules:"))
    phone.press(phone.page.get_by_text("House rules", exact=True))


def test_a_tables_own_rules_are_kept_beside_the_presets(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 568})
    page = phone.page
    phone.fill_in("Åse", "Bo")
    page.keyboard.press("Enter")
    open_house_rules(phone)
    for label in "Three pairs", "Target":  # one is off, and one has a value
        phone.press(field(phone, label))
        page.keyboard.type("1500\n")
    expect(field(phone, "Standard, changed")).to_be_checked()
    field(phone, "Name these rules, to keep them").fill("Cabin")
    phone.sees("Three pairs1,500")
    phone.look_at("house rules")

    phone.press(field(phone, "Zilch"))
    phone.sees("3 farkles in a row cost 500, and a total can go below zero.")
    phone.sees("Four 2s400")
    phone.sees("Equal totals share the place.")
    phone.look_at("scoring table")
    page.reload()
    expect(field(phone, "Player 1")).to_have_value("Åse")
    phone.press(page.get_by_text("Rules: Zilch"))
    phone.press(field(phone, "Cabin"))
    rules = phone.begin().get()["rules"]
    assert (rules["preset"], rules["three_pairs"], rules["target"]) == ("standard", 1500, 1500)


def test_rules_that_the_first_release_kept_become_a_set_of_their_own(phone):
    setup = '{"players": ["Ann", "Bo"], "rules": {"preset": "nordic", "target": 5000}}'
    phone.page.add_init_script(f"localStorage['farkle.setup'] = '{setup}'")
    phone.page.goto(phone.url)
    phone.sees("Rules: 10 000, changed")
    open_house_rules(phone)
    field(phone, "Target").fill("5025")
    phone.sees("50 to 1,000,000, in steps of 50")
    phone.tap("Forget these rules", "Forget these rules")
    expect(field(phone, "10 000")).to_be_checked()
    expect(field(phone, "10 000, changed")).to_have_count(0)


def test_the_focus_never_hides_under_start(phone):
    phone.fill_in("Ann", "Bo")
    open_house_rules(phone)
    field(phone, "Target").focus()
    for _ in range(25):
        phone.page.keyboard.press("Tab")
        assert phone.page.evaluate("""() => document.activeElement.getBoundingClientRect().bottom
            <= document.querySelector(".sticky").getBoundingClientRect().top""")


def test_own_combinations_a_win_at_once_and_piggybacking(phone):
    phone.fill_in("Ann", "Bo")
    open_house_rules(phone)
    phone.press(field(phone, "Piggybacking"))
    phone.tap("Add a combination", "Add a combination", "Add a combination")
    field(phone, "Dice of combination 1").fill("222")
    phone.sees("This does not count until it has points.")
    expect(phone.page.locator(".combinations")).not_to_contain_text("House rule")
    field(phone, "Points of combination 1").fill("2000")
    field(phone, "Dice of combination 2").fill("666666")
    phone.press(field(phone, "Wins the game at once").nth(1))
    phone.sees("House ruleWins")
    phone.look_at("combinations")
    game = phone.begin()

    phone.roll("222346")
    phone.tap("Bank 2,000", "Take over 2,000 with 3 dice")
    phone.sees("Points taken over need a roll before a bank.")
    phone.roll("523")
    phone.tap("Bank 2,050")
    phone.roll("666666")
    phone.sees("Ann rolled dice that win at once.Ann wins!")
    phone.look_at("won at once")
    phone.tap("The sheet")
    phone.sees("took 2,000")
    until(lambda: game.get()["winners"] == [1])


def test_the_pad_says_why_a_rule_bars_or_costs(phone):
    def turn(*played, **rules):
        phone.open(phone.server.api.start(**rules).play(*played))

    turn("Ann: 111555", hot_dice_must_roll=True)
    phone.sees("Hot dice must be rolled again.")
    turn("Ann: 122346", opening_minimum=500, farkle_penalty=300, farkle_penalty_after=1)
    phone.sees("A first bank takes 500 or more. A farkle now costs 300.")
    turn("Ann: 111234", target=500, exact_target=True)
    phone.sees("Only 500 to the target: a bank now scores nothing.")
    turn(
        "Ann: paper 900",
        "Bo: paper 0",
        "Ann: 152336",
        target=1000,
        exact_target=True,
        turn_minimum=300,
    )
    phone.sees("Exactly 100 reaches the target.")
    turn("Ann: paper 500", "Bo: 111555", target=500, hot_dice_must_roll=True)
    phone.sees("Last turn: Bo cannot bank yet")
    turn("Ann: paper 500", rounds=1, ties="first_to_reach")
    phone.sees("Last turn: Bo needs 550 to lead")
    phone.tap("Points")
    phone.enter_points("500")
    phone.sees("Ann wins! The totals are equal, and the first there wins.")
    turn()
    phone.tap("Table", "End the game now", "End the game now")
    phone.sees("No winner No turn was played.")


def test_a_game_is_changed_at_the_table(phone):
    game = phone.start("Ann", "Bo", "Cy", "Di").play("Ann: paper 300")
    phone.sees("Ann banked")

    def save(label, text):
        field(phone, label).fill(text)
        phone.look_at(f"change {label}")
        phone.tap("Save")
        expect(phone.page.get_by_role("dialog")).to_have_count(0)

    phone.tap("Table", "Remove Di", "Remove Di", "Change the order", "Move Cy up")
    phone.look_at("order")
    phone.tap("Save", "Name the game")
    save("Name", "Cabin night")
    phone.tap("Adjust a total")
    phone.press(field(phone, "Ann"))
    phone.press(field(phone, "Take away"))
    field(phone, "Points").fill("100")
    save("Why (optional)", "Die on the floor")
    phone.tap("Change the rules")
    open_house_rules(phone)
    save("Target", "2000")
    phone.tap("Sheet")
    phone.sees(re.compile("Cabin night.*AnnDie on the floor.100200"))
    phone.look_at("adjusted sheet")
    all_sent(phone)
    now = game.get()
    assert game.totals == {"Ann": 200, "Cy": 0, "Bo": 0}
    assert ([p["name"] for p in now["players"]], now["rules"]["target"]) == (
        ["Ann", "Cy", "Bo"],
        2000,
    )

    game.finish()
    phone.tap("Play", "Who starts?")
    phone.press(field(phone, "Bo"))
    phone.press(field(phone, "Tavern"))
    phone.look_at("rematch")
    phone.tap("Start the game")
    phone.sees("Playing to 4,000")
    expect(phone.page.locator(".standings .name")).to_have_text(["Bo", "Ann", "Cy"])


def test_a_ninth_player_gets_a_seat(phone):
    game = phone.start(*"ABCDEFGHI")
    phone.tap("Table", "Add a player")
    phone.page.get_by_label("The rules seat 9, so saving adds a seat.").fill("J")
    phone.tap("Save")
    until(lambda: len(game.totals) == 10)


def test_the_norwegian_csv_has_norwegian_headings_and_the_phones_date(new_phone, server):
    phone = new_phone(locale="nb-NO", timezone_id="Pacific/Kiritimati")
    game = server.api.start().play("Ann: paper 300")
    phone.open(game)
    day = phone.page.evaluate(
        "(at) => new Date(at).toLocaleDateString('sv')", game.get()["created_at"]
    )
    with phone.page.expect_download() as download:
        phone.tap("Blokk", "Last ned som CSV")
    assert download.value.suggested_filename == f"farkle-{day}.csv"
    assert "runde;" in download.value.path().read_text(encoding="utf-8").lower()
