"""The studio, timed in a real browser: from what the user does to what the user sees."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import samples
from measure import DECKWRIGHT, Run, megabytes_of, race, report, summary
from playwright.sync_api import Page, sync_playwright

from deckwright.files.browser import find_browser

_CLICK_TO_VERDICT = """async (button) => {
  const started = performance.now();
  const list = document.querySelector("aside");
  const changes = { childList: true, characterData: true, subtree: true };
  await new Promise((done) => { new MutationObserver(done).observe(list, changes); button.click(); });
  return (performance.now() - started) / 1000;
}"""
_CHANGE_TO_FINDINGS = """async (change) => {
  const { call } = await import("./static/parts/server.js");
  const started = performance.now();
  await call("change_card", { file: "cards.csv", ...change });
  await call("cards", { file: "cards.csv", query: {} });
  return (performance.now() - started) / 1000;
}"""
_ROLE_TO_FACE = """async (list, role) => {
  const frame = document.querySelector(".samples .face");
  const started = performance.now();
  await new Promise((done) => {
    new MutationObserver(done).observe(frame, { childList: true });
    list.value = role;
    list.dispatchEvent(new Event("change"));
  });
  return (performance.now() - started) / 1000;
}"""
_ENTER_TO_VERDICT = """async (blank, limit) => {
  const started = performance.now();
  const decks = document.querySelector("aside");
  await new Promise((done) => {
    new MutationObserver(() => decks.textContent.includes(`allowed is ${limit}`) && done())
      .observe(decks, { childList: true, characterData: true, subtree: true });
    Object.assign(blank, { value: limit }).dispatchEvent(new Event("change"));
  });
  return (performance.now() - started) / 1000;
}"""
_ENTER_TO_FINDING = """async (cell) => {
  const started = performance.now();
  await new Promise((done) => {
    new MutationObserver(() => cell.ariaInvalid && done()).observe(cell, { attributes: true });
    cell.querySelector("textarea").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  return (performance.now() - started) / 1000;
}"""
_TIMING_A_DROP = """() => {
  const card = document.querySelector(".stage .print").shadowRoot.lastChild;
  const top = document.querySelector("[aria-label=Top]");
  window.dropped = new Promise((done) => addEventListener("pointerup", () => {
    const [started, was, drawn] = [performance.now(), top.value, card.innerHTML];
    const look = () => top.value !== was && card.innerHTML !== drawn
      ? setTimeout(() => done((performance.now() - started) / 1000)) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true }));
}"""
_NO_TRIALS = """() => {
  const ask = fetch, refusal = JSON.stringify({ problems: [] }) + String.fromCharCode(10);
  window.fetch = async (address, given) => address.endsWith("try_design") ? new Response(refusal) : ask(address, given);
}"""
_FIRST_SCREEN = "document.querySelectorAll('.print').length >= 10"
_SHOWS = "name => document.querySelector('.print')?.shadowRoot.textContent.includes(name)"


@dataclass
class _Server:
    address: str
    process: psutil.Process
    # Its peak, once it has ended.
    megabytes: float = 0

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def _running(folder: Path, *arguments: str) -> Iterator[_Server]:
    command = [*DECKWRIGHT, "studio", "--no-open", *arguments]
    # A draft that an earlier run left would be opened too.
    data = tempfile.mkdtemp(prefix=".data", dir=folder)
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / ".cache"), "XDG_DATA_HOME": data}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        server = _Server(process.stdout.readline().split()[-1], psutil.Process(process.pid))
        try:
            yield server
        finally:
            process.terminate()
            server.megabytes = megabytes_of(os.wait4(process.pid, 0)[2].ru_maxrss)


def _row(job: str, seconds: list[float], cpu: list[float]) -> None:
    beside = f"the server's CPU time: {1000 * statistics.median(cpu):.0f} ms"
    spread = f"{1000 * min(seconds):.0f} to {1000 * max(seconds):.0f} ms in {len(seconds)} tries"
    print(f"| {job} | {1000 * statistics.median(seconds):.0f} ms | {beside} | {spread} |", flush=True)


def _adding(folder: Path, page: Page) -> None:
    samples.write_yaml_pool(folder / "pool.yaml", 2000)
    lines = "".join(f"  - 1 {card['name']}\n" for card in samples.cards(2000)[-25:])
    (folder / "deck.yaml").write_text(f"game: bench.yaml\npool: pool.yaml\ncards:\n{lines}")
    with _running(folder) as server:
        page.goto(f"{server.address}deck?file=deck.yaml")
        page.wait_for_function(_FIRST_SCREEN)
        seconds, cpu = [], []
        for number in range(11):
            page.wait_for_timeout(1500)
            before = server.cpu_seconds()
            seconds.append(page.locator(".tile > button").nth(number).evaluate(_CLICK_TO_VERDICT))
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from adding a card to the verdict, 2,000-card pool", seconds, cpu)


def _first_screen(folder: Path, page: Page) -> None:
    samples.write_yaml_pool(folder / "pool.yaml", 20_000)
    ours, theirs = [], []
    for _ in range(3):
        started = time.perf_counter()
        with _running(folder, "pool.yaml", "--game", "bench.yaml") as server:
            page.goto(server.address)
            page.wait_for_function(_FIRST_SCREEN)
            seconds = time.perf_counter() - started
        ours.append(Run(seconds, server.megabytes))
        theirs += race([[*DECKWRIGHT, "validate", "pool.yaml", "--as-pool", "--game", "bench.yaml"]], folder, 1)
    job = "`studio`, from the command to the first faces of 20,000 cards"
    report(job, summary(ours), "`validate --as-pool`", summary(theirs))


def _saving(folder: Path, page: Page) -> None:
    samples.write_csv(sheet := folder / "cards.csv", 200)
    text, name, seconds, cpu = sheet.read_text(), str(samples.cards(1)[0]["name"]), [], []
    with _running(folder, "cards.csv") as server:
        page.goto(server.address)
        page.wait_for_function(_FIRST_SCREEN)
        for number in range(7):
            page.wait_for_timeout(1000)
            started, before = time.perf_counter(), server.cpu_seconds()
            sheet.write_text(text.replace(name, f"Version {number}", 1))
            page.wait_for_function(_SHOWS, arg=f"Version {number}")
            seconds.append(time.perf_counter() - started)
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from saving a 200-card sheet to the new faces", seconds, cpu)


def _typing_in_a_cell(folder: Path, page: Page) -> None:
    samples.write_game(folder := folder / "typed", 500)
    seconds, cpu = [], []
    with _running(folder) as server:
        page.goto(f"{server.address}cards?file=cards.csv&layout=table")
        for number in range(11):
            (cell := page.locator("td[data-key=attack]").nth(number)).click()
            page.keyboard.type("12")
            page.wait_for_timeout(2500)
            before = server.cpu_seconds()
            seconds.append(cell.evaluate(_ENTER_TO_FINDING))
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from typing in a cell to its finding, 500 cards", seconds, cpu)


def _changing_a_large_sheet(folder: Path, page: Page) -> None:
    samples.write_game(folder := folder / "large", 20_000)
    ours, theirs = [], []
    with _running(folder) as server:
        page.goto(server.address)
        page.wait_for_function(_FIRST_SCREEN)
        for card in samples.cards(5):
            change = {"key": card["name"], "answers": {"text": "Changed."}, "was": {"text": card["text"]}}
            ours.append(page.evaluate(_CHANGE_TO_FINDINGS, change))
            page.wait_for_timeout(2000)
            theirs += race([[*DECKWRIGHT, "validate", "cards.csv", "--as-pool"]], folder, 1)
    job = "`studio`, from changing a cell of 20,000 cards to the verdict"
    report(job, summary([Run(each, server.megabytes) for each in ours]), "`validate --as-pool`", summary(theirs))


def _changing_a_role(folder: Path, page: Page) -> None:
    (folder := folder / "roles").mkdir()
    samples.write_csv(folder / "cards.csv", 500)
    seconds, cpu = [], []
    with _running(folder) as server:
        page.goto(f"{server.address}game?file=cards.csv&part=columns")
        page.wait_for_selector(".samples .print")
        for role in ("labelled", "text") * 4:
            page.wait_for_timeout(1000)
            before = server.cpu_seconds()
            seconds.append(page.get_by_label("Role of text").evaluate(_ROLE_TO_FACE, role))
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from changing a column's role to the new faces, 500 cards", seconds, cpu)


def _changing_a_rule(folder: Path, page: Page) -> None:
    samples.write_game(game := folder / "rules", 500)
    for number in range(3):
        (game / f"deck{number}.txt").write_text(
            "".join(f"2 {card['name']}\n" for card in samples.cards(500)[number::25])
        )
    with _running(game) as server:
        page.goto(f"{server.address}game?file=cards.csv&part=rules")
        blank = page.get_by_role("group", name="budget").get_by_label("At most")
        seconds, cpu = [], []
        for number in range(11):
            page.wait_for_timeout(1500)
            before = server.cpu_seconds()
            seconds.append(blank.evaluate(_ENTER_TO_VERDICT, str(100 + number)))
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from changing a rule to four decks' verdicts, 500 cards", seconds, cpu)


def _dropping_a_box(folder: Path, page: Page) -> None:
    samples.write_game(game := folder / "design", 500)
    samples.write_art(game / "art", 500)
    with _running(game) as server:
        page.goto(f"{server.address}design?file=cards.csv")
        page.get_by_label("From my columns").click()
        page.locator(".layer", has_text="rules").click()
        # With no face drawn on the way, the drop has all of the work.
        page.evaluate(_NO_TRIALS)
        seconds, cpu = [], []
        for number in range(11):
            page.wait_for_timeout(2500)
            page.evaluate(_TIMING_A_DROP)
            box = page.locator(".outline.picked").bounding_box()
            assert box
            page.mouse.move(x := box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
            page.mouse.down()
            page.mouse.move(x, y + (-30 if number % 2 else 30), steps=5)
            before = server.cpu_seconds()
            page.mouse.up()
            seconds.append(page.evaluate("window.dropped"))
            cpu.append(server.cpu_seconds() - before)
    _row("`studio`, from dropping a box of a design to the new face, 500 cards", seconds, cpu)


def studio(folder: Path, options: argparse.Namespace) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        for measure in (
            _adding,
            _first_screen,
            _saving,
            _typing_in_a_cell,
            _changing_a_large_sheet,
            _changing_a_role,
            _changing_a_rule,
            _dropping_a_box,
        ):
            # Playwright's own waiting is a script, which the page's policy would refuse.
            measure(folder, browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True))
