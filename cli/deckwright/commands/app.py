"""The program: its commands, its own options, and its last line of defence."""

import errno
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from deckwright import __version__
from deckwright.commands import options
from deckwright.commands.command import Command, Group
from deckwright.commands.console.text import prepare_streams, safe, say

# Each command's module, in the order of the help. A module has a function and examples for each of its commands.
_MODULES = {
    "studio": "studio",
    "validate": "validate",
    "cost": "cost",
    "render": "render",
    "build": "build",
    "fix": "build",
    "generate": "build",
    "stats": "stats",
    "simulate": "simulate",
    "balance": "balance",
    "play": "play",
    "games": "games",
    "schema": "games",
    "convert": "convert",
    "pull": "pull",
    "upgrade": "upgrade",
    "symbols": "games",
}


def make_app(wanted: str | None = None) -> typer.Typer:
    """If `wanted` names a command, only that one is set up, which takes a tenth off the time to start."""
    app = typer.Typer(
        name="deckwright",
        cls=Group,
        help="Validate decks, compute card costs and print cards, for home-made card games.",
        epilog=options.examples(
            "deckwright new deck deck.yaml --game dice-duel",
            "deckwright validate deck.yaml",
            "deckwright cost deck.yaml",
            "deckwright render deck.yaml --open",
        ),
        no_args_is_help=True,
        rich_markup_mode="markdown",
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        callback=_program_options,
    )
    for name in [wanted] if wanted in _MODULES else [] if wanted in ("new", "--version") else _MODULES:
        module = import_module(f"deckwright.commands.{_MODULES[name]}")
        app.command(cls=Command, epilog=getattr(module, f"{name.upper()}_EXAMPLES"))(getattr(module, name))
    if wanted not in _MODULES:
        app.add_typer(import_module("deckwright.commands.new").app, name="new")
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"deckwright {__version__}")
        raise typer.Exit


def _program_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    prepare_streams()
    try:
        make_app(next(iter(sys.argv[1:]), None))(prog_name="deckwright")
    except SystemExit as ending:
        # An orderly exit would free a large pool piece by piece and, after Ctrl-C, wait for the solver's thread.
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(ending.code if isinstance(ending.code, int) else 0)
    except Exception as error:
        # This is how Windows says that a pipe's reader has gone. Typer ends as quietly on other systems.
        if (
            sys.platform == "win32"
            and isinstance(error, OSError)
            and error.errno == errno.EINVAL
            and not error.filename
        ):
            os._exit(1)
        if os.environ.get("DECKWRIGHT_DEBUG"):
            raise
        if isinstance(error, OSError | MemoryError):
            say(f"error: {safe(error) or 'There is not enough memory.'}", error=True)
        else:
            say(
                f"error: deckwright has a bug ({type(error).__name__}: "
                f"{safe(error)}). Set DECKWRIGHT_DEBUG=1 for details.",
                error=True,
            )
        sys.exit(2)
