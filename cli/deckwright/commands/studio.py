"""`deckwright studio`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import reporting
from deckwright.commands.console.opening import open_in_browser
from deckwright.commands.console.text import say, styled
from deckwright.model.ruleset import MOST_SEATS

STUDIO_EXAMPLES = options.examples(
    "deckwright studio",
    "deckwright studio cards.csv --art pictures",
    "deckwright studio my-game --game my-game/rules.yaml --port 8000 --no-open",
)


@options.reads_cards
def studio(
    reading: options.Playing,
    target: Annotated[
        Path, typer.Argument(metavar="[FOLDER | FILE]", show_default=False, help="Default: this folder.")
    ] = Path(),
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The port to listen on. Default: a free one.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    seats: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=MOST_SEATS, help="How many play, at first.")
    ] = None,
    template: options.Template = None,
    art: options.Art = None,
    icons: options.Icons = None,
    font: options.Font = None,
) -> None:
    """See cards, build decks, print and try the game, in your browser."""
    from deckwright.studio.app import read_ahead, studio_at
    from deckwright.studio.session import LookOptions, Session

    with reporting():
        session = Session(
            target, reading.loader(), LookOptions(template=template, art=art, icons=icons, font=font), seats
        )
        with studio_at(session, port) as address:
            say(f"The studio is open; Ctrl-C stops it. Its address: {styled(address, 'cyan')}")
            if not no_open:
                open_in_browser(address)
            read_ahead(session)
            session.watch()
