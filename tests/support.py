"""Small helpers that many tests share."""

import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path

import pytest

import deckwright
from deckwright.load.loader import Loader

ROOT = Path(__file__).resolve().parent.parent
DECKS = ROOT / "decks"
EXAMPLES = ROOT / "rulesets" / "examples"
STARTERS = sorted(path for path in DECKS.glob("*/*.yaml") if path.stem != "broken")
POOLS = sorted(DECKS.glob("*/pools/*.yaml"))

sends_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")


@dataclass
class Outcome:
    status: int
    out: str
    err: str
    both: str


def words_of(line):
    """As a shell splits it, but a space in the clone's path and a backslash on Windows are plain text."""
    line = line.replace(str(ROOT), "<clone>")
    line = line.replace("\\", "\\\\") if sys.platform == "win32" else line
    return [word.replace("<clone>", str(ROOT)) for word in shlex.split(line)]


def in_a_process(line, **resource_limits):
    """Runs the real program, under limits such as `RLIMIT_AS=10**9`."""

    def apply_limits():
        import resource

        for name, most in resource_limits.items():
            resource.setrlimit(getattr(resource, name), (most, most))

    # Without -B, a limit on file size leaves half-written bytecode for every later import to trip over.
    command = [sys.executable, "-B", "-m", "deckwright", *words_of(line)]
    ended = subprocess.run(
        command, capture_output=True, text=True, preexec_fn=apply_limits if resource_limits else None, timeout=120
    )
    return Outcome(ended.returncode, ended.stdout, ended.stderr, ended.stdout + ended.stderr)


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
    return str(path)


def link(name, target):
    """Makes a symbolic link, or skips the test."""
    with suppress(OSError):
        Path(name).symlink_to(target, Path(name).parent.joinpath(target).is_dir())
    if sys.platform == "win32" and not Path(name).is_symlink():
        pytest.skip("Windows lets only some users make links")
    assert Path(name).is_symlink()


def game(body="", name="game.yaml"):
    """A ruleset whose own lines start at line 3."""
    return write(name, "format: 1\nid: test\n" + textwrap.dedent(body).lstrip("\n"))


def verdict(text, name="deck.yaml", **options):
    return deckwright.validate_deck(write(name, text), **options)


def found(result):
    return [(finding.rule, finding.line) for finding in result.findings]


def load(text, name="deck.yaml", **options):
    return Loader(**options).deck(write(name, text))


def guessed(text, name="cards.csv", **options):
    """With no game among the options, under the ruleset that is worked out for it."""
    return Loader(**options).deck_or_sheet(write(name, text))


def rows_of(deck):
    return [(entry.count, entry.card.fields) for entry in deck.entries]


def contents(deck):
    """Copies by section and name."""
    counts = {}
    for entry in deck.entries:
        counts[entry.section, entry.card.name] = counts.get((entry.section, entry.card.name), 0) + entry.count
    return counts


def faces(path, side="front"):
    """The names of a sheet's faces, in order."""
    return [
        unescape(name) for name in re.findall(rf'data-face="{side}" data-name="([^"]*)"', Path(path).read_text("utf-8"))
    ]


def printed_words(path):
    """The text on a sheet's cards."""
    cards = Path(path).read_text("utf-8").partition("<main>")[2]
    return " ".join(unescape(re.sub(r"<[^>]*>", "", re.sub(r"</(?:p|div)>", " ", cards))).split())
