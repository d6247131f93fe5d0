"""Runs what the README and the manual show."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml

import deckwright
import manual
from support import DECKS, ROOT, found, game, printed_words, write

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]

# The blocks that are only part of a file, by page and first word: the game of their cards, and the rest of the file.
WARFRAME_CARD = "name: A\nid: a\nclass: Attacker\nfaction: Corpus\nhealth_type: Corpus\nrarity: free\nhealth: 1\n"
CARD_PARTS = {
    ("files", "format"): ("spellcasters", None),
    ("files", "game"): ("spellcasters", None),
    ("fighter", "Name"): ("fighter", None),
    ("spellcasters", "effects"): ("spellcasters", "name: A\nkind: minion\nmana: 1\nattack: 1\nhealth: 1\n"),
    ("warframe", "on_turn"): ("warframe", WARFRAME_CARD),
}
# Likewise for parts of a ruleset: the fields that they need.
RULESET_PARTS = {
    ("aids", "settings"): "",
    ("building", "generate"): "life attack health",
    ("costs", "estimate"): "attack",
    ("look", "print"): "element rarity attack health keywords bonus1_num bonus1_type",
    ("rulesets", "abilities"): "",
    ("rulesets", "sources"): "attack",
}
# Each of these has a test of its own, the template's in render/test_templates.py.
OTHER_PARTS = {
    ("rulesets", "columns"),
    ("designs", "format"),
    ("commands", "repos"),
    ("engines", "def"),
    ("look", "style"),
}
# A command in the text is only parsed if it has a placeholder, serves or takes seconds.
NOT_TO_RUN = re.compile(r"\b[A-Z]{4,}\b|^studio|^play$|^simulate|--strongest")


def blocks_that_are_no_step():
    for page in PAGES:
        text = page.read_text("utf-8")
        for block in manual.BLOCK.finditer(text):
            is_saved = manual.FILE_NAME.search(text[: block.start()])
            if block[1] not in ("console", "python", "sh", "powershell") and not is_saved:
                yield (page.stem, re.search(r"\w+", block[2])[0]), block[2]


def commands_in_the_text():
    for page in PAGES:
        text = page.read_text("utf-8")
        yield from re.findall(r"`deckwright ([^`]+)`", manual.BLOCK.sub("", text))
        yield from re.findall(r"^deckwright (.*?)(?: +#.*)?$", "".join(re.findall(r"```sh\n[^`]*", text)), re.MULTILINE)


PARTS = dict(blocks_that_are_no_step())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(manual.steps(page.read_text("utf-8")))], ids=lambda page: page.stem
)
def test_commands_print_what_the_page_shows(run, page):
    # The tutorial starts in an empty folder, and the others in a clone.
    if page.stem != "tutorial":
        shutil.copytree(DECKS, "decks")
        shutil.copytree(ROOT / "docs" / "tide-pool", "docs/tide-pool")
    for step in manual.steps(page.read_text("utf-8")):
        if isinstance(step, manual.File):
            write(step.name, step.text)
        elif isinstance(step, manual.Program):
            exec(step.code, {})
        else:
            printed = run(step.line.removeprefix("deckwright ")).both
            assert manual.matches(step.output, printed), f"$ {step.line}\n{printed}"


@pytest.mark.parametrize("line", sorted({*commands_in_the_text()} - {"COMMAND --help", "--install-completion"}))
def test_commands_in_the_text_work(run, line):
    # With --help, an unknown command or option is still refused.
    outcome = run(f"{line} --help" if NOT_TO_RUN.search(line) else line, stdin="quit\n")
    assert outcome.status == 0, outcome.both


def test_no_example_goes_untried():
    assert sorted(key for key, _ in blocks_that_are_no_step()) == sorted({*CARD_PARTS, *RULESET_PARTS, *OTHER_PARTS})


@pytest.mark.parametrize("key", CARD_PARTS, ids="-".join)
def test_examples_of_cards_are_valid(key):
    name, rest = CARD_PARTS[key]
    deckwright.convert_deck(DECKS / "spellcasters" / "pools" / "grimoire.yaml", "cards.csv", as_pool=True)
    text = yaml.safe_dump([yaml.safe_load(rest + PARTS[key])]) if rest else PARTS[key]
    verdict = deckwright.validate_deck(write("example", text), game=name, as_pool=True)
    assert verdict.findings == []


@pytest.mark.parametrize("key", RULESET_PARTS, ids="-".join)
def test_examples_of_rulesets_are_valid(key):
    fields = {name: {"type": "integer", "minimum": 1, "maximum": 9} for name in RULESET_PARTS[key].split()}
    assert deckwright.describe_game(game(f"fields: {fields}\n{PARTS[key]}")).id == "test"


def test_the_example_of_columns_corrects_its_guesses():
    write("cards.csv", "Name,Price,Rarity,Power\nAnt,2,rare,10\n")
    game(f"sources: [cards.csv]\n{PARTS['rulesets', 'columns']}")
    assert found(deckwright.validate_deck("cards.csv", as_pool=True)) == [("invalid-field", 2)]


def test_the_example_design_prints():
    write("cards.csv", "name,type,cost,health,text,flavor,gift1,gift2\nAnt,bug,2,3,Bites.,Small.,fire,water\n")
    deckwright.render_cards("cards.csv", "out.html", template=write("face.yaml", PARTS["designs", "format"]))
    assert {"Ant", "Bites.", "Small."} <= set(re.findall(r"[A-Z][a-z]+\.?", printed_words("out.html")))


def test_the_example_hooks_exist():
    (repo,) = yaml.safe_load(PARTS["commands", "repos"])["repos"]
    offered = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    assert {hook["id"] for hook in repo["hooks"]} == {hook["id"] for hook in offered}


def test_the_example_engine_plays_once_rated_and_installed(monkeypatch):
    steps = manual.steps((ROOT / "docs" / "engines.md").read_text("utf-8"))
    files = dict(step for step in steps if isinstance(step, manual.File))
    ((group, points),) = tomllib.loads(files["pyproject.toml"])["project"]["entry-points"].items()
    write("site/beasts.py", f"{files['beasts.py']}\n{PARTS['engines', 'def']}")
    write("site/beasts-1.dist-info/METADATA", "Name: beasts\nVersion: 1\n")
    write("site/beasts-1.dist-info/entry_points.txt", f"[{group}]\nbeasts = {points['beasts']}\n")
    monkeypatch.syspath_prepend(Path("site").resolve())
    deck = write("beasts.csv", files["beasts.csv"])
    deckwright.new_game("beasts.yaml", from_cards=deck)
    rules = game("extends: beasts.yaml\nengine: beasts")
    assert sum(deckwright.simulate_matches([deck, deck], game=rules, games=4).matches[0].wins) == 4


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_architecture_names_files_that_exist():
    paths = re.findall(r"`([a-z_/.-]+(?:/|\.py|\.yaml))`", (ROOT / "docs" / "architecture.md").read_text("utf-8"))
    assert len(paths) > 30
    # The page also gives paths from the folder that a passage is about.
    package = ROOT / "cli/deckwright"
    homes = [ROOT, ROOT / "tests/contract", package, package / "render", package / "jobs/editing"]
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []


def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"```sh\n(.*)\n```", (ROOT / "README.md").read_text("utf-8"))[1]
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_wheel_holds_every_file_and_runs_the_three_jobs():
    folders = {
        "cli/deckwright": "deckwright",
        **{name: f"deckwright/{name}" for name in ("schemas", "rulesets", "decks")},
    }
    junk = shutil.ignore_patterns("__pycache__", "*.egg-info")
    for name in folders:
        shutil.copytree(ROOT / name, Path("source", name), ignore=junk)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, "source")
    expected = {
        f"{package}/{path.relative_to(Path('source', name)).as_posix()}"
        for name, package in folders.items()
        for path in Path("source", name).rglob("*")
        if path.is_file() and not (name == "decks" and path.suffix in (".html", ".pdf"))
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd="source", capture_output=True, check=True)
    with zipfile.ZipFile(next(Path().glob("*.whl"))) as wheel:
        assert expected <= set(wheel.namelist())
        wheel.extractall("site")

    jobs = (
        "import sys; sys.meta_path[:] = [finder for finder in sys.meta_path "
        "if 'editable' not in repr(finder).lower()]\n"
        "import deckwright as d; deck = 'deckwright/decks/fighter/rushdown.yaml'\n"
        "print(d.validate_deck(deck).legal, d.deck_costs(deck).total, "
        "d.render_cards(deck, 'out.html').pages, d.__file__)"
    )
    printed = subprocess.check_output([sys.executable, "-c", jobs], cwd="site", text=True)
    assert printed.startswith(f"True 50 6 {Path('site').resolve()}")
