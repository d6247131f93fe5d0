"""`deckwright play`."""

from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.model.finding import usage_error

PLAY_EXAMPLES = options.examples(
    "deckwright play mine.yaml yours.yaml",
    "deckwright play mine.yaml yours.yaml --players human,human",
    "deckwright play mine.yaml yours.yaml --players bot,bot --seed 3",
)


def play(
    first: Annotated[str, typer.Argument(metavar="DECK", help="The first player's deck.")],
    second: Annotated[str, typer.Argument(metavar="DECK", help="The second player's deck.")],
    players: Annotated[str, typer.Option(metavar="A,B", help="Each is human, bot or random.")] = "human,bot",
    seed: options.Seed = None,
    allow_illegal: options.AllowIllegal = False,
    game: options.Game = None,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Play one match in the terminal, against a bot or another person."""
    from deckwright.commands.hot_seat import HUMAN, HotSeat
    from deckwright.play.table import BOTS, set_table, text_only_cards

    kinds = [kind.strip().lower() for kind in players.split(",")]
    with reporting():
        if len(kinds) != 2 or not set(kinds) <= {HUMAN, *BOTS}:
            raise usage_error("--players takes two words.", "Each is human, bot or random, as in --players human,bot.")
        loader = options.loader_for(game, pool, choose, settings, sheet)
        decks = loader.all_of(loader.deck, [first, second])
        table = set_table(decks, allow_illegal)
        mention(text_only_cards(decks, table))
        HotSeat(table, decks[0].ruleset, kinds, options.seed_or_random(seed)).play()
