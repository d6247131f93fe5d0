"""Reads a page of the manual as a script: files to save, and commands with what they print."""

import re
from typing import NamedTuple

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# "Save this as `cards.csv`:" or "until `game.yaml` reads:" before a block.
FILE_NAME = re.compile(r"`([\w-]+\.\w+)`(?: reads)?:\s*$")


class File(NamedTuple):
    name: str
    text: str


class Command(NamedTuple):
    line: str
    output: str


class Program(NamedTuple):
    code: str


def steps(page):
    for block in BLOCK.finditer(page):
        language, text = block.groups()
        if language == "console":
            for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                yield Command(*part.split("\n", 1))
        elif language == "python":
            yield Program(text)
        elif name := FILE_NAME.search(page[: block.start()]):
            yield File(name[1], text)


def matches(shown, printed):
    """A line of three dots stands for any lines."""
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in shown.splitlines())
    return re.fullmatch(pattern, printed) is not None
