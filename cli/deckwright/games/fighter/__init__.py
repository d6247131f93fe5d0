"""Fighter."""

from deckwright.engine import Engine
from deckwright.games.fighter.actions import board
from deckwright.games.fighter.bot import sensible_bot
from deckwright.games.fighter.cards import is_only_text
from deckwright.games.fighter.match import Fighter

ENGINE = Engine(
    match=Fighter,
    bot=sensible_bot,
    board=board,
    fields=(),
    settings={
        **dict.fromkeys(("player_hp", "stage_spaces", "starting_hand", "hand_size"), int),
        **dict.fromkeys(("actions_per_turn", "max_triggers", "max_turns"), int),
        **dict.fromkeys(("brackets", "starting_spaces"), list),
        "first_turn_actions": int | None,
    },
    has_secrets=True,
    lists_moves_once=True,
    is_only_text=is_only_text,
)
