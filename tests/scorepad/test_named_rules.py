"""Named rules belong to the club."""

import json

from playwright.sync_api import expect

from scorekeeper.store.clubs.rule_sets import MOST_RULE_SETS

from ..support.club import Club
from .clubs import confirm, join
from .test_rules import field, open_house_rules

NAME = "Name these rules, to keep them"


def targets(club):
    return {name: rules["target"] for name, rules in club.rows("/club/rule-sets", "name", "rules")}


def sees_targets(phone, club, expected):
    phone.waits_until(lambda: targets(club) == expected)


def test_a_set_named_on_one_phone_starts_a_game_on_another_with_no_server(server, new_phone):
    club, one, other = Club(server.api), new_phone(), new_phone()
    join(one, club.key)
    one.fill_in("Ann", "Bo")
    open_house_rules(one)
    field(one, "Target").fill("5000")
    field(one, NAME).fill("Cabin")
    field(one, "Three pairs").fill("750")
    field(one, "Target").fill("4000")
    sees_targets(one, club, {"Cabin": 4000})

    join(other, server.api.add_key(club.key)["key"])
    other.fill_in("Cy", "Di")
    other.page.wait_for_function("() => localStorage['farkle.tables']?.includes('pairs\":750')")
    other.page.context.set_offline(True)
    open_house_rules(other)
    other.press(field(other, "Cabin"))
    field(other, NAME).fill("Hytta")
    other.tap("Start the game")
    other.sees("Playing to 4,000")
    other.page.context.set_offline(False)
    sees_targets(other, club, {"Hytta": 4000})

    one.page.reload()
    open_house_rules(one)
    expect(field(one, "Hytta")).to_be_checked()
    one.tap("Forget these rules")
    confirm(one, "Forget these rules")
    sees_targets(one, club, {})


def test_the_sets_that_a_phone_held_move_to_the_club_once_and_overwrite_nothing(server, phone):
    club = Club(server.api)
    club.save_rules("Cabin", target=5000)
    club.save_rules("Pub", target=3000)
    held = {"Cabin": 2000, "pub": 3000, "Quick": 1000, "Typo": 5025, "": 7000}
    sets = [
        {"name": name, "rules": {"preset": "standard", "target": t}} for name, t in held.items()
    ]
    phone.page.goto(f"{phone.url}#/games")
    phone.page.evaluate("(sets) => { localStorage['farkle.ownRules'] = sets }", json.dumps(sets))
    join(phone, club.key)
    moved = {"Cabin": 5000, "Pub": 3000, "Cabin (2)": 2000, "Quick": 1000}
    sees_targets(phone, club, moved)

    quick = dict(club.rows("/club/rule-sets", "name", "id"))["Quick"]
    phone.page.wait_for_function("() => !localStorage['farkle.ownRules'].includes('Quick')")
    club.send("DELETE", f"/club/rule-sets/{quick}")
    phone.page.goto(phone.url)
    open_house_rules(phone)
    expect(field(phone, "Quick")).to_have_count(0)
    expect(field(phone, "Standard, changed")).to_have_count(1)
    phone.press(field(phone, "Typo"))
    field(phone, "Target").fill("5050")
    phone.tap("Save the changes in “Typo”")
    sees_targets(phone, club, {"Cabin": 5000, "Pub": 3000, "Cabin (2)": 2000, "Typo": 5050})


def test_a_set_that_is_mended_in_a_game_can_be_mended_for_good(server, phone):
    club = Club(server.api)
    game = server.api.start(key=club.key, **club.save_rules("Cabin", target=50_000)["rules"])
    join(phone, club.key)
    phone.open(game)
    phone.tap("Table", "Change the rules")
    open_house_rules(phone)
    field(phone, "Target").fill("5000")
    phone.tap("Save")
    phone.sees("Should “Cabin” have them too")
    phone.look_at("mend a set")
    confirm(phone, "Save")
    sees_targets(phone, club, {"Cabin": 5000})
    assert game.get()["rules"]["target"] == 5000


def test_a_set_that_the_club_has_no_room_for_is_said_to_wait_until_it_has(server, phone):
    club = Club(server.api)
    sets = [club.save_rules(str(number)) for number in range(MOST_RULE_SETS)]
    join(phone, club.key)
    phone.fill_in("Ann", "Bo")
    open_house_rules(phone)
    field(phone, "Target").fill("5000")
    field(phone, NAME).fill("Cabin")
    field(phone, NAME).blur()
    phone.sees("only on this phone")

    club.send("DELETE", f"/club/rule-sets/{sets[0]['id']}")
    phone.page.reload()
    sees_targets(phone, club, {one["name"]: 10_000 for one in sets[1:]} | {"Cabin": 5000})
