"""Dice Duel."""

from deckwright.engine import Engine, random_bot
from deckwright.games.dice_duel.exact import exact_odds
from deckwright.games.dice_duel.match import ATTACKS, DiceDuel, board

ENGINE = Engine(
    match=DiceDuel,
    # There is nothing to decide.
    bot=random_bot,
    board=board,
    fields=("type", "health", *ATTACKS),
    settings={"die_sides": int, "hit_damage": int, "type_bonus": int, "beats": dict},
    exact=exact_odds,
)
