import os

from playwright.sync_api import expect

from ..support.client import OPERATIONS, Game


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
    expect(status).to_have_text(str(answered.value.status), use_inner_text=True)
    return answered.value


def authorize(page, key):
    """With no key, it only logs out."""
    page.get_by_role("button", name="Authorize", exact=True).click()
    dialog = page.locator(".modal-ux")
    if key:
        dialog.locator("input").fill(key)
    dialog.locator("button.auth").first.click()
    dialog.get_by_role("button", name="Close").click()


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
    expect(roll).to_contain_text("wrong_dice_count")
    expect(operation(page, "get_game")).to_contain_text('"target": 10000')
    picture(roll, "roll")
    assert roll.bounding_box()["height"] < 2 * 900

    execute(page, "create_club")
    rules = '{"players": ["Åse", "Bo"], "rules": {"target": 1000}}'
    game = Game(server.api, execute(page, "create_game", rules).json()["id"])
    assert execute(page, "roll", '{"dice": [1, 1, 5, 2, 3]}').status == 409
    assert execute(page, "roll", '{"dice": [1, 1, 5, 2, 3, 4}').status == 400
    assert execute(page, "roll", '{"dice": [1, 1, 5, 2, 3, 4]}').ok
    page.reload()  # which must keep the club's key
    for name in "keep", "bank", "declare_farkle", "undo", "correct_turn":
        assert execute(page, name).ok
    execute(page, "play", "115234 bnak")
    expect(operation(page, "play").get_by_text('"bnak" is not understood')).to_be_visible()
    execute(page, "play", "111234 bank")
    assert "Bo wins" in execute(page, "play", "350").text()
    picture(operation(page, "play"), "play")
    assert (game.get()["open"], game.totals) == (False, {"Åse": 600, "Bo": 1000})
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


def test_on_a_phone_no_button_covers_the_score(new_phone):
    phone = new_phone(viewport={"width": 390, "height": 800})
    page = phone.page
    page.goto(f"{phone.url}docs")
    execute(page, "create_game")
    roll = operation(page, "roll")
    roll.locator("tr[data-param-name=format] select").select_option("text")
    execute(page, "roll")
    reply = roll.locator(".live-responses-table .highlight-code")
    expect(reply).to_contain_text("Åse 0")
    picture(roll, "text")
    score = reply.locator("pre").bounding_box()
    for button in ".copy-to-clipboard", ".download-contents":
        assert reply.locator(button).bounding_box()["y"] >= score["y"] + score["height"]


def test_the_page_stays_small_with_all_of_play_open(new_phone):
    """Swagger UI draws all that is open again at each keystroke, so its size sets its speed."""
    phone = new_phone(viewport={"width": 1100, "height": 900})
    page = phone.page
    page.goto(f"{phone.url}docs")
    for _, _, listed in OPERATIONS:
        if listed["tags"] == ["Play"]:
            expect(operation(page, listed["operationId"])).to_contain_text("Errors:")
    assert page.locator("*").count() < 5000
    expect(page.locator("[data-path='/club/keys']")).not_to_have_count(0)
    expect(page.locator("[data-path='/club/cookie']")).to_have_count(0)


def test_a_sign_up_key_leads_to_a_club_whose_key_lasts_until_logout(new_phone, serve, sqlite_url):
    phone = new_phone(serve(sqlite_url, signup_key="sesame-sesame-sesame"))
    page = phone.page
    page.goto(f"{phone.url}docs")
    expect(page.locator(".info")).to_contain_text("needs a key first")
    authorize(page, "sesame-sesame-sesame")
    page.reload()
    assert execute(page, "create_club").ok
    page.reload()
    assert execute(page, "create_game").ok
    authorize(page, None)
    page.reload()
    assert execute(page, "create_game").status == 401
