"""The Warframe card game."""

from deckwright.engine import Engine
from deckwright.games.warframe.abilities import HANDLERS, is_only_text
from deckwright.games.warframe.board import board
from deckwright.games.warframe.bot import SensibleBot
from deckwright.games.warframe.match import Warframe
from deckwright.model.values import Number

ENGINE = Engine(
    match=Warframe,
    bot=SensibleBot(),
    board=board,
    fields=("class", "faction", "health_type", "rarity", "health"),
    settings={
        **dict.fromkeys(("starting_hand", "cards_per_turn", "board_size", "starting_credits", "max_turns"), int),
        **dict.fromkeys(("max_stacks", "max_repeats"), int),
        **dict.fromkeys(("status_chance", "critical_chance", "critical_multiplier"), Number),
        **dict.fromkeys(("strong_multiplier", "weak_multiplier"), Number),
        **dict.fromkeys(("credits", "operator", "income", "damage_types", "statuses"), dict),
        **dict.fromkeys(("syndicate_effect", "syndicates", "schools", "maps"), dict),
        "map": str | None,
        "cephalons": dict | None,
    },
    fixed_settings={"turn_order": "rounds"},
    has_secrets=True,
    verbs=frozenset(HANDLERS),
    is_only_text=is_only_text,
)
