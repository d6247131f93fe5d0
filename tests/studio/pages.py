"""What many tests do on a page of the studio."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, screen):
    page.get_by_role("link", name=screen, exact=True).click()


def save(page):
    press(page, "Save")
    expect(page.get_by_role("button", name="Saved", exact=True)).to_be_visible()


def expect_cards(page, *names):
    expect(page.locator(".tile .card")).to_contain_text(list(names))
    expect(page.locator(".tile")).to_have_count(len(names))
