"""`deckwright convert`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.commands.terminal import safe, say
from deckwright.load.saving import refuse_to_replace
from deckwright.model.names import counted

CONVERT_EXAMPLES = options.examples(
    "deckwright convert deck.yaml -o deck.csv", "deckwright convert cards.xlsx --game my-game.yaml -o cards.yaml"
)


def convert(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A deck or pool in any format.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A .yaml, .json, .csv or .txt file.")],
    force: options.Force = False,
    as_pool: options.AsPool = False,
    game: options.Game = None,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Write a deck or pool in another format."""
    from deckwright.load.conversion import save_deck

    with reporting():
        refuse_to_replace(output, force)
        deck = options.loader_for(game, pool, choose, settings, sheet).draft(file)
        findings = draft_costs(Scope(deck), as_pool).findings
        losses = save_deck(deck, output)
    mention(findings, deck.notes + losses)
    say(f"Wrote {safe(output)}: {counted(sum(deck.copies().values()), 'card')}.")
