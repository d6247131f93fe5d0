"""Runs what the README and the manual show."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import manual
from support import DECKS, ROOT, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(manual.steps(page.read_text()))], ids=lambda page: page.stem
)
def test_commands_print_what_the_page_shows(run, page):
    shutil.copytree(DECKS, "decks")
    shutil.copytree(ROOT / "docs" / "tide-pool", "docs/tide-pool")
    for step in manual.steps(page.read_text()):
        if isinstance(step, manual.File):
            write(step.name, step.text)
        elif isinstance(step, manual.Program):
            exec(step.code, {})
        else:
            printed = run(step.line.removeprefix("deckwright ")).both
            assert manual.matches(step.output, printed), f"$ {step.line}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_architecture_names_files_that_exist():
    paths = re.findall(r"`([a-z_/.-]+(?:/|\.py|\.yaml))`", (ROOT / "docs" / "architecture.md").read_text())
    assert len(paths) > 30
    assert [
        path for path in paths if not (ROOT / path).exists() and not (ROOT / "cli/deckwright" / path).exists()
    ] == []


def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"```sh\n(.*)\n```", (ROOT / "README.md").read_text())[1]
    assert command in (ROOT / ".ci" / "run").read_text()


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
