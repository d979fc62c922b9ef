"""What the tests of clubs and links do with a phone."""

SMALL = {"width": 320, "height": 568}


def confirm(phone, answer):
    """Answers the question on top, whose yes may have the name of the button that asked it."""
    phone.press(phone.page.locator("dialog").last.get_by_role("button", name=answer, exact=True))


def key_of(phone):
    return phone.page.evaluate("JSON.parse(localStorage['farkle.club'] ?? 'null')")


def join(phone, key):
    phone.page.goto(f"{phone.url}#/club?key={key}")
    phone.sees("This phone has joined the club.")


def shown_link(phone):
    link = phone.page.get_by_label("Link", exact=True).input_value()
    phone.look_at(phone.page.locator("dialog h2").last.inner_text())
    phone.tap("Close")
    return link
