import os

from playwright.sync_api import expect

from ..support.client import Game


def operation(page, name):
    block = page.locator(f"[id$='-{name}'].opblock")
    if "is-open" not in block.get_attribute("class"):
        block.locator(".opblock-summary-control").click()
    return block


def execute(page, name, body=None):
    block = operation(page, name)
    if body:
        expect(block.locator("textarea")).not_to_be_empty()
        block.locator("textarea").fill(body)
    with page.expect_response(lambda reply: "/docs/" not in reply.url) as answered:
        block.get_by_role("button", name="Execute").click()
    status = block.locator(".live-responses-table tbody .response-col_status")
    expect(status).to_have_text(str(answered.value.status))
    return answered.value


def picture(block, name):
    if folder := os.environ.get("SCREENSHOTS"):
        block.screenshot(path=f"{folder}/swagger-{name}.png")


def test_a_clubs_game_with_no_pasting_and_no_internet(new_phone, server):
    phone, asked = new_phone(viewport={"width": 1100, "height": 900}), []
    page = phone.page
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{phone.url}docs")
    roll = operation(page, "roll")  # open before there is a game
    expect(roll.locator("tr[data-param-name]").first).to_have_attribute("data-param-name", "id")
    expect(roll).to_contain_text('"target": 10000')
    picture(roll, "roll")
    assert roll.bounding_box()["height"] < 2 * 900

    execute(page, "create_club")
    rules = '{"players": ["Åse", "Bo"], "rules": {"target": 1000}}'
    game = Game(server.api, execute(page, "create_game", rules).json()["id"])
    for name in "roll", "keep", "bank":
        assert execute(page, name).ok
    execute(page, "play", "115234 bnak")
    expect(operation(page, "play").get_by_text('"bnak" is not understood')).to_be_visible()
    execute(page, "play", "111234 bank")
    assert "Bo wins" in execute(page, "play", "350").text()
    picture(operation(page, "play"), "play")
    assert (game.get()["open"], game.totals) == (False, {"Åse": 550, "Bo": 1000})
    assert [url for url in asked if not url.startswith((phone.url, "data:"))] == []


def test_on_a_phone_an_id_is_typed_once_and_outlasts_a_reload(phone, server):
    page, game = phone.page, server.api.start()
    page.goto(f"{phone.url}docs")
    operation(page, "get_game").get_by_placeholder("id", exact=True).fill(game.id)
    expect(operation(page, "roll").get_by_placeholder("id", exact=True)).to_have_value(game.id)
    page.reload()
    picture(page, "phone-top")
    assert execute(page, "roll").json()["turn"]["roll"] == [1, 1, 2, 3, 4, 5]
    picture(operation(page, "roll"), "phone")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
