"""Hands a file to the program that the user's system has for its kind."""

import os
import sys
from pathlib import Path

import typer

from deckwright.model.finding import usage_error


def open_in_its_program(path: Path) -> None:
    if not _started(str(path.absolute())):
        raise usage_error(f"No program could be started for {path.name}.", f"Open it yourself: {path.absolute()}")


def _started(path: str) -> bool:
    if sys.platform != "win32":
        return not typer.launch(path)
    # Typer would look for a program called `start`, which is only a word of the command prompt's.
    try:
        os.startfile(path)
    except OSError:
        return False
    return True
