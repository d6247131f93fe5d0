"""Hands a file to the program that the user's system has for its kind."""

from pathlib import Path

import typer

from deckwright.model.finding import usage_error


def open_in_its_program(path: Path) -> None:
    if typer.launch(str(path.absolute())):
        raise usage_error(f"No program could be started for {path.name}.", f"Open it yourself: {path.absolute()}")
