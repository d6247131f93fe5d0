"""`deckwright play`."""

from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.hot_seat import HotSeat
from deckwright.commands.console.progress import progress_bar
from deckwright.jobs.play import PlayRequest, SeatedMatch
from deckwright.jobs.simulate import EFFORT

PLAY_EXAMPLES = options.examples(
    "deckwright play --game fighter",
    "deckwright play --game spellcasters --players human,bot",
    "deckwright play ember-pack tide-and-thorn",
    "deckwright play mine.yaml yours.yaml --players human,human",
    "deckwright play mine.yaml yours.yaml --players bot,bot --seed 3",
)


@options.reads_cards
def play(
    reading: options.Playing,
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECK]...", help="Files or starters: one for all seats, or one each. The game can supply them."
        ),
    ] = None,
    seats: options.Seats = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="For each seat: human, bot, random or search. Default: you against search."),
    ] = None,
    effort: options.Effort = EFFORT,
    seed: options.Seed = None,
    allow_illegal: options.AllowIllegal = False,
) -> None:
    """Play one match in the terminal, against bots or other people."""
    request = PlayRequest(
        players=options.words(players),
        seats=seats,
        effort=effort,
        seed=options.seed_or_random(seed),
        allow_illegal=allow_illegal,
    )
    with reporting():
        with progress_bar() as progress:
            seated = SeatedMatch(reading.loader(), files or [], request, progress)
        mention(seated.findings, seated.notes)
        HotSeat(seated).play()
