"""What the tests of clubs and links do with a phone."""

from playwright.sync_api import expect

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


def paste(phone, label, text):
    phone.page.get_by_label(label).fill(text)
    phone.tap("Save")


def sees_board(phone, *rows):
    expect(phone.page.locator(".standing .badge")).to_have_count(len(rows))
    expect(phone.page.locator(".standing")).to_contain_text(list(rows))
