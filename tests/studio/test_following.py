"""The page hears of every save, and says so when it cannot."""

import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deckwright.jobs.render import RenderRequest
from deckwright.load.loader import Loader
from deckwright.studio.preview import renders
from support import write


def expect_card(page, name):
    expect(page.locator(".tile .card")).to_contain_text([name])


def test_a_folder_that_is_made_again_is_still_followed(start, page):
    write("set/cards.csv", "Name\nAnt\n")
    page.goto(start().address)
    expect_card(page, "Ant")
    for name in ("Bee", "Cat"):
        shutil.rmtree("set")
        write("set/cards.csv", f"Name\n{name}\n")
        expect_card(page, name)
    write("set/cards.csv", "Name\nDog\n")
    expect_card(page, "Dog")


def test_a_folder_that_sends_no_events_is_followed(start, page, monkeypatch, tmp_path_factory):
    quiet = tmp_path_factory.mktemp("quiet")
    monkeypatch.setattr("deckwright.files.watching._nearest_folder", lambda _: quiet)
    write("cards.csv", "Name\nAnt\n")
    page.goto(start().address)
    expect_card(page, "Ant")
    write("cards.csv", "Name\nBee\n")
    expect_card(page, "Bee")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
def test_a_name_that_is_not_unicode_stops_nothing(start, page):
    write("cards.csv", "Name\nAnt\n")
    page.goto(start().address)
    expect_card(page, "Ant")
    write(os.fsdecode(b"caf\xe9.csv"), "Name\nOdd\n")
    write(os.fsdecode(b"d\xe9cks/more.csv"), "Name\nOdd\n")
    for name in ("Bee", "Cat"):
        write("cards.csv", f"Name\n{name}\n")
        expect_card(page, name)


def test_seven_tabs_of_render_watch_all_follow(page, sheet):
    addresses, tabs = [], [page]
    rendering = renders(Loader(), [sheet], RenderRequest(output=Path("out.html"), wants_preview=True), addresses.append)
    next(rendering)
    waiting = threading.Thread(target=next, args=[rendering], daemon=True)
    waiting.start()
    while not addresses:
        page.wait_for_timeout(20)
    page.goto(addresses[0])
    for _ in range(6):
        with page.expect_popup() as opened:
            page.evaluate("open(location.href, '', 'noopener')")
        tabs.append(opened.value)
    expect(tabs[-1].locator(".card").first).to_contain_text("Wolf")
    write(sheet, "Name\nYak\n")
    for tab in tabs:
        expect(tab.locator(".card").first).to_contain_text("Yak")
    waiting.join()
    rendering.close()


def test_the_page_says_when_the_studio_has_stopped(start, page, sheet):
    page.goto(start().address)
    expect_card(page, "Wolf")
    start()
    expect(page.locator("#problems")).to_contain_text("The studio has stopped.")


def test_the_page_says_when_the_browser_is_too_old(start, browser):
    with browser.new_context() as context:
        context.add_init_script("delete HTMLElement.prototype.popover")
        page = context.new_page()
        page.goto(start().address)
        expect(page.locator("body")).to_contain_text("This browser is too old")
