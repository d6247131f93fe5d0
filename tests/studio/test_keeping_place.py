"""A redraw takes nothing from the user, a screen is found as it was left, and an action happens once."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from studio.pages import press, visit
from support import write

FORM = """async () => {
  const { button, checkbox, fill, h, input, lasting } = await import("./static/parts/dom.js");
  const [root, held] = [document.body.appendChild(h("div", { id: "form" })), lasting(h("input", { id: "held" }))];
  document.querySelector("main").remove();
  Object.assign(window, { heard: [], state: { rows: ["a", "b", "c"], value: "1", note: false, version: 0 } });
  window.draw = (changes) => {
    const { rows, value, note, version } = Object.assign(state, changes);
    const row = (key) => h("li", { "data-key": key }, input(value, (typed) => heard.push(typed), { id: key }));
    const refuse = async () => { await null; draw(); };
    fill(
      root,
      button("Go", () => heard.push(version)),
      button("Slow", () => new Promise(() => heard.push("slow"))),
      checkbox("Refused", false, refuse),
      note && h("div", {}, "A note"),
      h("div", { id: "tall", style: "height: 50px; overflow: auto" }, h("p", { style: "height: 500px" }, version)),
      h("details", {}, h("summary", {}, "More"), version),
      h("ul", {}, rows.map(row)),
      h("p", {}, held),
    );
  };
  draw();
}"""


@pytest.fixture
def draw(start, page, one_starter):
    page.goto(f"{start().address}start")
    page.evaluate(FORM)
    return lambda **changes: page.evaluate("draw", changes)


def test_a_redraw_takes_nothing_from_the_user(page, draw):
    page.get_by_text("More").click()
    page.locator("#tall").evaluate("tall => tall.scrollTo(0, 99)")
    page.locator("#c").fill("typed")
    page.keyboard.press("Shift+ArrowLeft")
    draw(rows=["c", "new", "b"], value="2", note=True, version=1)
    page.keyboard.type("s\n")
    assert page.locator("li input").evaluate_all("all => all.map((each) => each.id + each.value)") == [
        "ctypes",
        "new2",
        "b2",
    ]
    assert page.evaluate("[tall.scrollTop, document.querySelector('details').open, heard]") == [99, True, ["types"]]
    # Text that was not taken up stays to be mended, until there is a new value.
    draw()
    page.locator("#c").fill("wrong")
    page.keyboard.press("Enter")
    draw()
    expect(page.locator("#c")).to_have_value("wrong")
    draw(value="3")
    expect(page.locator("#c")).to_have_value("3")
    page.locator("#held").fill("mine")
    draw(note=False)
    page.keyboard.type("!")
    expect(page.locator("#held")).to_have_value("mine!")
    page.get_by_label("Refused").click()
    expect(page.get_by_label("Refused")).not_to_be_checked()
    page.get_by_text("Go").hover()
    page.mouse.down()
    draw(version=7)
    page.mouse.up()
    press(page, "Slow")
    press(page, "Slow")
    assert page.evaluate("heard") == ["types", "wrong", 7, "slow"]


def test_an_action_happens_once_but_counting_counts(start, page, sheet):
    page.goto(f"{start().address}deck?file={sheet}")
    page.get_by_role("button", name="Start a deck from these cards").dblclick()
    page.keyboard.type("Pack")
    page.mouse.click(5, 500)
    page.keyboard.type("\n\n")
    page.get_by_role("button", name="Add one Wolf").click(click_count=3)
    expect(page.locator(".lines li > b")).to_have_text(["3"])
    assert sorted(path.name for path in Path().iterdir()) == [sheet, "pack.yaml"]


def test_each_screen_is_found_as_it_was_left(start, page):
    write("cards.csv", "Name,Count\nWolf,9\nBear,1\n")
    page.goto(start().address)
    page.get_by_label("Search cards").fill("bear")
    expect(page.locator(".tile")).to_have_count(1)
    visit(page, "Print")
    page.get_by_label("Gap").fill("2")
    page.get_by_label("Bleed").click()
    page.keyboard.type("1\t")
    visit(page, "Table")
    press(page, "Shuffle and deal")
    page.get_by_label("Life (You)", exact=True).fill("7")
    press(page, "Draw")
    expect(page.locator(".hand .piece")).to_have_count(6)
    page.locator(".hand .piece").first.click()
    page.get_by_role("button", name="Play", exact=True).dblclick()
    expect(page.locator(".felt .piece")).to_have_accessible_name(re.compile("^(Wolf|Bear)$"))
    visit(page, "Cards")
    expect(page.get_by_label("Search cards")).to_have_value("bear")
    page.reload()
    visit(page, "Print")
    expect(page.get_by_label("Gap")).to_have_value("2")
    expect(page.get_by_label("Bleed")).to_have_value("1")
    visit(page, "Table")
    page.get_by_role("button", name="Undo").dblclick()
    expect(page.locator(".hand .piece")).to_have_count(5)
    expect(page.get_by_label("Life (You)", exact=True)).to_have_value("7")
