"""`deckwright play`."""

from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.hot_seat import HotSeat
from deckwright.jobs.play import PlayRequest, SeatedMatch
from deckwright.jobs.simulate import EFFORT

PLAY_EXAMPLES = options.examples(
    "deckwright play --game fighter",
    "deckwright play --game spellcasters --players human,search",
    "deckwright play ember-pack tide-and-thorn",
    "deckwright play mine.yaml yours.yaml --players human,human",
    "deckwright play mine.yaml yours.yaml --players bot,bot --seed 3",
)


@options.reads_cards
def play(
    reading: options.Playing,
    first: Annotated[
        str | None, typer.Argument(metavar="[DECK]", help="The first player's deck: a file, or a starter's name.")
    ] = None,
    second: Annotated[
        str | None,
        typer.Argument(metavar="[DECK]", help="The second player's deck. The game supplies any that is left out."),
    ] = None,
    players: Annotated[str, typer.Option(metavar="A,B", help="Each is human, bot, random or search.")] = "human,bot",
    effort: options.Effort = EFFORT,
    seed: options.Seed = None,
    allow_illegal: options.AllowIllegal = False,
) -> None:
    """Play one match in the terminal, against a bot or another person."""
    request = PlayRequest(
        players=options.words(players), effort=effort, seed=options.seed_or_random(seed), allow_illegal=allow_illegal
    )
    with reporting():
        seated = SeatedMatch(reading.loader(), [deck for deck in (first, second) if deck is not None], request)
        mention(seated.findings, seated.notes)
        HotSeat(seated).play()
