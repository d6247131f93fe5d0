"""Energy Clash."""

from deckwright.engine import Engine
from deckwright.games.energy_clash.bot import sensible_bot
from deckwright.games.energy_clash.match import EnergyClash, board
from deckwright.model.values import Number

ENGINE = Engine(
    match=EnergyClash,
    bot=sensible_bot,
    board=board,
    fields=("type", "life", "attack"),
    settings={
        **dict.fromkeys(
            ("player_life", "starting_energy", "energy_per_turn", "strong_multiplier", "weak_multiplier"), Number
        ),
        **dict.fromkeys(("starting_hand", "cards_per_turn", "field_size", "passes_to_lose", "max_turns"), int),
        **dict.fromkeys(("turn_seconds", "burn_refund"), Number | None),
        "max_hand": int | None,
        "matchups": dict,
    },
    has_secrets=True,
    deals_random_cards=True,
)
