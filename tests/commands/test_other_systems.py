"""Windows, macOS, CI runners and signals, as far as they can be imitated here."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path, PurePosixPath, PureWindowsPath

import psutil
import pytest
import yaml

import deckwright
from deckwright.commands.console.opening import address_of
from deckwright.files.browser import find_browser
from deckwright.files.launching import open_in_its_program
from support import DECKS, ROOT, found, game, words_of, write

PROGRAM = [sys.executable, "-m", "deckwright"]
EMBER = str(DECKS / "dice-duel" / "ember-pack.yaml")


def test_windows_gets_a_plain_path_to_open():
    assert address_of(PureWindowsPath("C:/Users/José/my cards.html")) == r"C:\Users\José\my cards.html"
    assert address_of(PurePosixPath("/home/José/a#1.html")) == "file:///home/Jos%C3%A9/a%231.html"


def test_windows_itself_is_asked_to_open_a_workbook(monkeypatch):
    monkeypatch.setattr("deckwright.files.launching.sys", type("sys", (), {"platform": "win32"}))
    monkeypatch.setattr(os, "startfile", (opened := []).append, raising=False)
    open_in_its_program(Path("cards.xlsx"))
    assert opened == [str(Path("cards.xlsx").absolute())]
    monkeypatch.setattr(os, "startfile", os.stat)
    with pytest.raises(deckwright.DeckwrightError, match="No program could be started"):
        open_in_its_program(Path("cards.xlsx"))


@pytest.mark.parametrize(("platform", "name"), [("linux", "chromium"), ("win32", "chromium.exe")])
def test_a_browser_is_never_taken_from_the_working_folder(monkeypatch, platform, name):
    for path in ("chromium", "chromium.bat", "chromium.exe", f"programs/{name}"):
        Path(write(path, "")).chmod(0o755)
    monkeypatch.delenv("DECKWRIGHT_BROWSER", raising=False)
    monkeypatch.setattr("deckwright.files.browser.sys", type("sys", (), {"platform": platform}))
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    assert find_browser() is None
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(Path("programs").absolute())]))
    assert find_browser() == str(Path("programs", name).absolute())


def test_the_powershell_commands_are_the_shell_commands():
    readme = (ROOT / "README.md").read_text("utf-8")
    shell, powershell = (re.findall(rf"```{kind}\n(.*)\n```", readme) for kind in ("sh", "powershell"))
    translated = [line.replace(" &&", ";").replace(".venv/bin/", ".venv\\Scripts\\") for line in shell]
    assert powershell == [line.replace("python3", "py") for line in translated]


def test_spawned_workers_and_a_cp1252_console_give_the_same_result():
    write("狐.yaml", Path(EMBER).read_text("utf-8").replace("Ember Pack", "Лиса"))
    start = "from deckwright.__main__ import main; main()"
    line = [sys.executable, "-c", start, "simulate", "狐.yaml", EMBER, "--games", "200", "--seed", "1", "--jobs", "2"]
    printed = subprocess.check_output(line, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode("cp1252")
    rate = deckwright.simulate_matches(["狐.yaml", EMBER], games=200, seed=1).matches[0].win_rate
    assert rf"\u041b\u0438\u0441\u0430 beats Ember Pack {rate:.1%}" in printed


@pytest.mark.parametrize("ending", ["terminate", "kill"])
@pytest.mark.parametrize(
    "line", ["simulate {0} {0} --games 100000000 --jobs 2", "render {0} --template loop.html -o o.html"]
)
def test_workers_end_with_the_program(line, ending):
    write("loop.html", "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")
    with subprocess.Popen([*PROGRAM, *words_of(line.format(EMBER))]) as program:
        while not (workers := psutil.Process(program.pid).children()):
            time.sleep(0.05)
        time.sleep(0.5)
        getattr(program, ending)()
    deadline = time.monotonic() + 20
    while (alive := [each for each in workers if _is_alive(each)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert alive == []


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("line", ["cost", "stats", "validate", "fix", "play --players bot,bot deck.json"])
def test_a_card_cannot_give_orders_to_a_terminal_or_a_runner(run, line):
    names = ["::error::first", "\x1b[31mred", "x ##[error]y"]
    cards = [{"name": name, "type": "fire", "earth": 5, "fire": 5, "water": 5} for name in names]
    write("deck.json", json.dumps({"game": "dice-duel", "name": "::warning::deck", "cards": cards}))
    run("simulate deck.json deck.json --games 3 --log log.txt")
    assert re.findall(r"(?m)^\s*::|\x1b|##\[", run(line, "deck.json").both) == []
    assert re.findall(r"(?m)^\s*::|\x1b", Path("log.txt").read_text("utf-8")) == []


@pytest.mark.parametrize("twice", ["--game fighter --game dice-duel", "--set max_power=1 --set max_power=18"])
def test_no_option_drops_an_earlier_value_in_silence(run, twice):
    outcome = run(f"validate {EMBER} {twice}")
    assert (outcome.status, "is given more than once" in outcome.err) == (0, True)


@pytest.mark.parametrize("name", ["fighter", "warframe"])
def test_the_hooks_pass_what_new_deck_writes(run, name):
    files = deckwright.new_deck("decks/mine.yaml", game=name).files
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    runs = [
        run(hook["entry"].removeprefix("deckwright "), file).status
        for hook in hooks
        for file in map(Path.as_posix, files)
        if re.search(hook["files"], file) and not re.search(hook["exclude"], file)
    ]
    assert runs == [0, 0]


@pytest.mark.parametrize("field", ["cost", "weight"])
def test_a_sum_of_a_field_that_no_card_has_gets_a_warning(field):
    rules = game(f"fields: {{weight: {{type: integer}}}}\nrules: {{budget: {{sum: card.{field}, max: 5}}}}")
    deck = write("deck.txt", "2 Ant")
    verdict = deckwright.validate_deck(deck, game=rules, pools=write("pool.csv", "name,text\nAnt,Hi\n"))
    assert (verdict.legal, found(verdict)) == (True, [("budget", 1)])
    pool = write("pool.csv", f"name,text,{field}\nAnt,Hi,\nBee,,1\n")
    assert deckwright.validate_deck(deck, game=rules, pools=pool).findings == []
