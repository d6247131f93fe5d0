"""The program: its commands, its own options, and its last line of defence."""

import os
import sys
from typing import Annotated

import typer

from deckwright import __version__
from deckwright.commands import build, convert, cost, games, new, options, render, stats, validate
from deckwright.commands.terminal import prepare_streams, safe, say

INTERRUPTED = 130

app = typer.Typer(
    name="deckwright",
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
)
app.command(epilog=validate.EXAMPLES)(validate.validate)
app.command(epilog=cost.EXAMPLES)(cost.cost)
app.command(epilog=render.EXAMPLES)(render.render)
app.command(epilog=build.BUILD_EXAMPLES)(build.build)
app.command(epilog=build.FIX_EXAMPLES)(build.fix)
app.command(epilog=build.GENERATE_EXAMPLES)(build.generate)
app.command(epilog=stats.EXAMPLES)(stats.stats)
app.command(epilog=games.EXAMPLES)(games.games)
app.command(epilog=games.SCHEMA_EXAMPLES)(games.schema)
app.command(epilog=convert.EXAMPLES)(convert.convert)
app.command(epilog=render.SYMBOLS_EXAMPLES)(render.symbols)
app.add_typer(new.app, name="new")


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"deckwright {__version__}")
        raise typer.Exit


@app.callback()
def _program_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    prepare_streams()
    try:
        app(prog_name="deckwright")
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            # The solver's thread may still be running, and a normal exit would wait for it or crash.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
    except Exception as error:
        if os.environ.get("DECKWRIGHT_DEBUG"):
            raise
        if isinstance(error, OSError | MemoryError):
            say(f"error: {safe(error) or 'There is not enough memory.'}", error=True)
        else:
            say(
                f"error: deckwright has a bug ({type(error).__name__}: {safe(error)}). Set DECKWRIGHT_DEBUG=1 for details.",
                error=True,
            )
        sys.exit(2)
