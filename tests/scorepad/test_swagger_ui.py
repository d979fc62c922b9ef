import json

from playwright.sync_api import expect

from ..support.client import Game


def execute(page, operation, id=None):
    block = page.locator(f"[id$='-{operation}'].opblock")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    if id:
        block.get_by_placeholder("id", exact=True).fill(id)
    with page.expect_response("**/games**") as answered:
        block.get_by_role("button", name="Execute").click()
    expect(block.locator(".live-responses-table tbody .response-col_status")).to_contain_text("20")
    return json.loads(answered.value.text())


def test_swagger_ui_plays_a_clubs_turn_with_no_internet(new_phone, server):
    phone, asked = new_phone(viewport={"width": 1100, "height": 900}), []
    page = phone.page
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{phone.url}docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(server.api.new_club())
    page.get_by_label("Apply credentials").click()
    page.locator(".btn-done").click()
    game = execute(page, "create_game")
    for operation in "get_game", "roll", "keep", "bank":
        execute(page, operation, game["id"])
    assert (game["open"], Game(server.api, game["id"]).totals) == (False, {"Åse": 200, "Bo": 0})
    assert [url for url in asked if not url.startswith((phone.url, "data:"))] == []
